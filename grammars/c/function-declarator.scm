; name(...), behind up to three pointers, and a function that returns a function pointer
(function_declarator declarator: (identifier) @name)
(function_declarator declarator: (parenthesized_declarator [
  (identifier) @name
  (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))
]))
(pointer_declarator declarator: [
  (function_declarator declarator: (identifier) @name)
  (function_declarator declarator: (parenthesized_declarator (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))))
  (pointer_declarator declarator: [
    (function_declarator declarator: (identifier) @name)
    (pointer_declarator declarator: (function_declarator declarator: (identifier) @name))
  ])
])
