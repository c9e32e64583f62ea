[(module) (block)] @statements

(if_statement ":" @head) @block.if
(if_statement (elif_clause ":" @head) @clause.else)
[
  (if_statement (else_clause) @clause.else)
  (for_statement (else_clause) @clause.else)
  (while_statement (else_clause) @clause.else)
  (try_statement (else_clause) @clause.else)
]
(match_statement ":" @head) @block.switch
(case_clause ":" @head) @block.case
[(for_statement ":" @head) (while_statement ":" @head)] @block.loop
(try_statement ":" @head) @block.try
(try_statement (except_clause ":" @head) @clause.catch)
(try_statement (finally_clause) @clause.finally)
(with_statement ":" @head) @block.scope

(function_definition ":" @head) @block.function
