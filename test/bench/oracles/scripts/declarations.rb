# Prints one JSON line per file: its modules, classes and methods.
require 'json'
require 'prism'

def declarations(node)
  kind, name =
    case node
    when Prism::DefNode then ['method', node.name_loc]
    when Prism::ClassNode then ['class', node.constant_path.location]
    when Prism::ModuleNode then ['module', node.constant_path.location]
    end
  inner = node.compact_child_nodes.flat_map { |child| declarations(child) }
  return inner unless kind

  [{ name: name.slice.split('::').last, kind:, line: name.start_line, to: node.location.end_line }, *inner]
end

ARGV.each { |path| puts JSON.generate(declarations(Prism.parse_file(path).value)) }
