[(block) (switch_statement_case) (switch_statement_default)] @statements

(if_statement consequence: (_) @body) @block.if
(if_statement "else" @clause.else)
[(switch_statement condition: (_) @head) (switch_expression condition: (_) @head)] @block.switch
[(switch_statement_case ":" @head) (switch_statement_default ":" @head)] @block.case
[(for_statement body: (_) @body) (while_statement body: (_) @body) (do_statement body: (_) @body)] @block.loop
(try_statement body: (_) @body) @block.try
(try_statement "on" @clause.catch . (type_identifier) @head)
(try_statement (block) @_before . (catch_clause) @clause.catch)
(finally_clause) @clause.finally

(lambda_expression body: (_) @body) @block.function
(function_expression body: (_) @body) @block.callback
