[(chunk) (block)] @statements

(if_statement "then" @head) @block.if
(elseif_statement "then" @head) @clause.else
(else_statement) @clause.else
[(while_statement "do" @head) (for_statement "do" @head) (repeat_statement)] @block.loop
(do_statement) @block.scope

(function_declaration parameters: (_) @head) @block.function
(function_definition parameters: (_) @head) @block.callback
