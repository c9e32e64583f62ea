[(source_file) (statements)] @statements

[(if_statement) (guard_statement)] @block.if
(if_statement (else) @clause.else)
(switch_statement "{" @head) @block.switch
(switch_entry ":" @head) @block.case
[(for_statement "{" @head) (while_statement "{" @head) (repeat_while_statement "{" @head)] @block.loop
(do_statement) @block.try
(catch_block) @clause.catch

[(function_declaration body: (_) @body) (init_declaration body: (_) @body)] @block.function
(lambda_literal) @block.callback
