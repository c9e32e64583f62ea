[
  (program)
  (body_statement)
  (block_body)
  (then)
  (else)
  (do)
  (begin)
  (ensure)
  (parenthesized_statements)
] @statements

[(if condition: (_) @head) (unless condition: (_) @head)] @block.if
(elsif condition: (_) @head) @clause.else
[
  (if (else) @clause.else)
  (unless (else) @clause.else)
  (elsif (else) @clause.else)
  (begin (else) @clause.else)
  (body_statement (else) @clause.else)
]
[(case) (case_match)] @block.switch
[(when (pattern) @head) (in_clause pattern: (_) @head)] @block.case
[(case (else) @block.case) (case_match (else) @block.case)]
[(while condition: (_) @head) (until condition: (_) @head) (for value: (_) @head)] @block.loop
(begin) @block.try
[
  (begin (rescue exceptions: (_)? @head) @clause.catch)
  (body_statement (rescue exceptions: (_)? @head) @clause.catch)
]
[(begin (ensure) @clause.finally) (body_statement (ensure) @clause.finally)]

[(method parameters: (_)? @head) (singleton_method parameters: (_)? @head)] @block.function
[(do_block parameters: (_)? @head) (block parameters: (_)? @head)] @block.callback
