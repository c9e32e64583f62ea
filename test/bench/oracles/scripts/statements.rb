# Prints one JSON line per file: its statements, as statements.ts describes them.
require 'json'
require 'prism'

# The kind of a node that has a body, and the last part of its head.
def head_of(node)
  case node
  when Prism::DefNode, Prism::BlockNode, Prism::LambdaNode then ['function', node.parameters]
  when Prism::IfNode, Prism::UnlessNode then ['compound', node.predicate] if node.end_keyword_loc
  when Prism::WhileNode, Prism::UntilNode then ['compound', node.predicate] if node.closing_loc
  when Prism::CaseNode, Prism::CaseMatchNode then ['compound', node.predicate]
  when Prism::WhenNode then ['compound', node.conditions.last]
  when Prism::ElseNode then ['compound'] if node.else_keyword == 'else'
  when Prism::BeginNode then ['compound'] if node.begin_keyword_loc
  when Prism::InNode, Prism::ForNode, Prism::RescueNode, Prism::EnsureNode, Prism::ClassNode, Prism::ModuleNode, Prism::SingletonClassNode
    ['compound']
  end
end

def statements(node, parent = nil)
  kind, head = head_of(node)
  kind ||= 'simple' if parent.is_a?(Prism::StatementsNode)
  inner = node.compact_child_nodes.flat_map { |child| statements(child, node) }
  return inner unless kind

  is_clause = node.is_a?(Prism::ElseNode) || node.is_a?(Prism::RescueNode) || (node.is_a?(Prism::IfNode) && node.if_keyword == 'elsif')
  last = is_clause ? node.statements&.location&.end_line || node.location.start_line : node.location.end_line
  head = nil unless head.is_a?(Prism::Node) && !head.is_a?(Prism::NumberedParametersNode)
  [[kind, node.location.start_line, last, head ? head.location.end_line : node.location.start_line], *inner]
end

ARGV.each { |path| puts JSON.generate(statements(Prism.parse_file(path).value)) }
