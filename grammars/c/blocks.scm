[
  (translation_unit)
  (compound_statement)
  (case_statement)
  (declaration_list)
  (field_declaration_list)
  (enumerator_list)
  (preproc_if)
  (preproc_ifdef)
  (preproc_elif)
  (preproc_else)
] @statements

(if_statement consequence: (_) @body) @block.if
(if_statement (else_clause "else" @head) @clause.else)
[(preproc_if condition: (_) @head) (preproc_ifdef name: (_) @head)] @block.if
[(preproc_elif condition: (_) @head) (preproc_else)] @clause.else
(switch_statement body: (_) @body) @block.switch
(case_statement ":" @head) @block.case
[(for_statement body: (_) @body) (while_statement body: (_) @body) (do_statement body: (_) @body)] @block.loop

(function_definition body: (_) @body) @block.function
