import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.*;
import javax.tools.*;

/** Prints one JSON line per file: its statements, as statements.ts describes them. */
public class Statements extends TreeScanner<Void, Void> {
  final List<String> found = new ArrayList<>();
  final Set<Tree> elseIfs = new HashSet<>();
  CompilationUnitTree unit;
  SourcePositions positions;

  public static void main(String[] paths) throws Exception {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = compiler.getStandardFileManager(null, null, java.nio.charset.StandardCharsets.UTF_8);
    JavacTask task = (JavacTask) compiler.getTask(null, files, null, null, null, files.getJavaFileObjects(paths));
    for (CompilationUnitTree unit : task.parse()) {
      Statements scanner = new Statements();
      scanner.unit = unit;
      scanner.positions = Trees.instance(task).getSourcePositions();
      scanner.scan(unit, null);
      System.out.println(scanner.found);
    }
  }

  @Override
  public Void scan(Tree tree, Void unused) {
    if (tree == null || positions.getEndPosition(unit, tree) < 0) return null;
    if (tree instanceof MethodTree method) {
      Tree start = method.getReturnType() == null ? method : method.getReturnType();
      if (method.getBody() != null) add("function", first(start), last(tree), first(method.getBody()));
    } else if (tree instanceof LambdaExpressionTree) add("function", first(tree), last(tree), first(tree));
    else if (tree instanceof IfTree branch) {
      Tree otherwise = branch.getElseStatement();
      add("compound", first(tree), last(elseIfs.contains(tree) ? branch.getThenStatement() : tree), last(branch.getCondition()));
      if (otherwise instanceof IfTree) elseIfs.add(otherwise);
      else if (otherwise != null) add("else", first(otherwise), last(otherwise), 0);
    } else if (tree instanceof TryTree attempt) {
      compound(tree, null);
      if (attempt.getFinallyBlock() != null) add("finally", first(attempt.getFinallyBlock()), last(tree), 0);
    } else if (tree instanceof WhileLoopTree loop) compound(tree, loop.getCondition());
    else if (tree instanceof ForLoopTree loop) compound(tree, loop.getCondition());
    else if (tree instanceof EnhancedForLoopTree loop) compound(tree, loop.getExpression());
    else if (tree instanceof SwitchTree choice) compound(tree, choice.getExpression());
    else if (tree instanceof SwitchExpressionTree choice) compound(tree, choice.getExpression());
    else if (tree instanceof CatchTree handler) compound(tree, handler.getParameter());
    else if (tree instanceof CaseTree || tree instanceof DoWhileLoopTree || tree instanceof SynchronizedTree) compound(tree, null);
    else if (tree instanceof StatementTree && !(tree instanceof BlockTree || tree instanceof ClassTree || tree instanceof LabeledStatementTree)) {
      add("simple", first(tree), last(tree), 0);
    }
    return super.scan(tree, unused);
  }

  void compound(Tree tree, Tree head) {
    add("compound", first(tree), last(tree), head == null ? first(tree) : last(head));
  }

  void add(String kind, long from, long to, long headTo) {
    found.add(String.format("[\"%s\",%d,%d,%d]", kind, from, to, headTo));
  }

  long first(Tree tree) {
    return unit.getLineMap().getLineNumber(positions.getStartPosition(unit, tree));
  }

  long last(Tree tree) {
    return unit.getLineMap().getLineNumber(positions.getEndPosition(unit, tree) - 1);
  }
}
