(comment) @comment
[(subshell) (command_substitution) (do_group) (case_statement)] @closure

; source ./lib.sh
((command name: (command_name) @_command . argument: (_) @source) @import (#match? @_command "^(source|\\.)$"))

(function_definition name: (_) @name body: (_) @body) @definition.function
; f() { cat; } <<EOF
(redirected_statement body: (function_definition) @wrapped) @wrapper

; RATE=20, at the top level only: the rest are steps of the script.
(program (variable_assignment name: (variable_name) @name value: (_)? @body) @definition.variable)
(program (variable_assignments (variable_assignment name: (variable_name) @name value: (_)? @body) @definition.variable))
(program (declaration_command (variable_assignment name: (variable_name) @name value: (_)? @body)) @definition.variable)
