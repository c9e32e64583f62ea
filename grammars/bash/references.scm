(function_definition) @scope.function

; local a b=1
((declaration_command [(variable_name) @local (variable_assignment name: (variable_name) @local)]) @_command
  (#match? @_command "^(local|declare|typeset)\\b"))

(command_name (word) @call)
; trap cleanup EXIT
((command name: (command_name) @_command argument: (word) @call) (#match? @_command "^(trap|complete|time|command|eval)$"))
(variable_name) @reference
