; include ../c/blocks.scm
(for_range_loop body: (_) @body) @block.loop
(try_statement body: (_) @body) @block.try
(try_statement (catch_clause body: (_) @body) @clause.catch)
(lambda_expression body: (_) @body) @block.callback
