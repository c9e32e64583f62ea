// How a function or class expression gets its name.
import ts from 'typescript';

export const isFunction = (node: ts.Node) => ts.isFunctionExpression(node) || ts.isArrowFunction(node);

const isTransparent = (node: ts.Node) =>
  ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node) || ts.isSatisfiesExpression(node);

export const unwrap = (node: ts.Expression): ts.Expression => (isTransparent(node) ? unwrap(node.expression) : node);

export const nameText = (name: ts.Node) => (ts.isStringLiteralLike(name) ? name.text : name.getText());

function assignedName(target: ts.Expression) {
  if (ts.isIdentifier(target)) return target;
  if (ts.isPropertyAccessExpression(target)) return target.name;
  const quoted = ts.isElementAccessExpression(target) && ts.isStringLiteralLike(target.argumentExpression);
  return quoted ? target.argumentExpression : undefined;
}

/** The names that `value` is bound to, outermost first, and the node that does the binding. */
export function bindingOf(value: ts.Node): { names: ts.Node[]; extent: ts.Node } | undefined {
  const names: ts.Node[] = [];
  for (let node = value; ; node = node.parent) {
    const { parent } = node;
    if (isTransparent(parent)) continue;
    if (ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken) {
      const name = parent.right === node && assignedName(parent.left);
      if (name) names.unshift(name);
      continue;
    }
    if (ts.isVariableDeclaration(parent) && ts.isIdentifier(parent.name)) {
      const list = parent.parent as ts.VariableDeclarationList;
      const alone = list.declarations.length === 1 && ts.isVariableStatement(list.parent);
      return { names: [parent.name, ...names], extent: alone ? list.parent : parent };
    }
    if (ts.isPropertyAssignment(parent) || ts.isPropertyDeclaration(parent)) {
      return { names: [parent.name, ...names], extent: parent };
    }
    return names.length ? { names, extent: ts.isExpressionStatement(parent) ? parent : node } : undefined;
  }
}
