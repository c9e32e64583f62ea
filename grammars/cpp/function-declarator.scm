; include function-name.scm
(reference_declarator [
  ; include function-name.scm
  (pointer_declarator declarator:
    ; include function-name.scm
  )
])
(pointer_declarator declarator: [
  ; include function-name.scm
  (_
    ; include function-name.scm
  )
])
(operator_cast) @name
(qualified_identifier name: [(operator_cast) (qualified_identifier name: (operator_cast))]) @name
