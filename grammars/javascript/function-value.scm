; The values that make what they are bound to a function.
[
  ; include function-literal.scm
  (parenthesized_expression [
    ; include function-literal.scm
  ])
  ; = other.name = function () {}
  (assignment_expression right: [
    ; include function-literal.scm
    (assignment_expression right: (function_expression body: (_) @body))
  ])
  ; native || function () {}
  (binary_expression right: [(arrow_function body: (_) @body) (function_expression body: (_) @body)])
  ; memo(() => {}), and memo(forwardRef(() => {}))
  (call_expression
    function: [(identifier) @_wrapper (member_expression object: (identifier) property: (_) @_wrapper)]
    arguments: (arguments . [
      ; include function-literal.scm
      (call_expression arguments: (arguments . [(arrow_function body: (_) @body) (function_expression body: (_) @body)]))
    ]))
]
; These take a function and give back data.
(#not-match? @_wrapper "^(set(Timeout|Interval|Immediate)|request(AnimationFrame|IdleCallback)|use(Memo|State|Selector|Store)|computed|(flat)?[mM]ap|filter|reduce(Right)?|find(Last)?(Index)?|some|every|(toS|s)ort(ed)?|forEach|then|catch|finally|subscribe)$")
