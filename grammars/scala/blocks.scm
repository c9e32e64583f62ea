[(block) (indented_block) (template_body) (case_clause)] @statements

(if_expression consequence: (_) @body) @block.if
(if_expression "else" @clause.else)
(match_expression "match" @head) @block.switch
(case_clause "=>" @head) @block.case
[(while_expression body: (_) @body) (for_expression body: (_) @body) (do_while_expression body: (_) @body)] @block.loop
(try_expression body: (_) @body) @block.try
(catch_clause) @clause.catch
(finally_clause) @clause.finally

(function_definition body: (_) @body) @block.function
(call_expression arguments: [(block) (case_block) (colon_argument)] @block.callback)
(arguments (lambda_expression "=>" @head) @block.callback)
