[(source) (do_block) (else_block) (after_block) (body) (block)] @statements

(call target: (identifier) @_word (do_block "do" @head) (#match? @_word "^(if|unless|with)$")) @block.if
(call target: (identifier) @_word (do_block "do" @head) (#match? @_word "^(case|cond|receive)$")) @block.switch
(call target: (identifier) @_word (do_block "do" @head) (#eq? @_word "for")) @block.loop
(call target: (identifier) @_word (do_block "do" @head) (#eq? @_word "try")) @block.try
(call target: (identifier) @_word (do_block "do" @head) (#match? @_word "^def(macro)?p?$")) @block.function
(call target: (identifier) @_word (do_block "do" @head) (#eq? @_word "quote")) @block.scope
(else_block) @clause.else
[(rescue_block) (catch_block)] @clause.catch
(after_block) @clause.finally
[
  (do_block (stab_clause "->" @head) @block.case)
  (else_block (stab_clause "->" @head) @block.case)
  (rescue_block (stab_clause "->" @head) @block.case)
  (catch_block (stab_clause "->" @head) @block.case)
]
(anonymous_function) @block.callback
