; name, *name, **name, name[], *name[], name[][], (*name)(...): any node here is checked to be a plain name
(_) @name
(_ declarator: (_) @name)
(_ declarator: (_ declarator: (_) @name))
(_ declarator: (_ declarator: (_ declarator: (_) @name)))
(function_declarator declarator: (parenthesized_declarator (pointer_declarator declarator: (_) @name)))
(_ declarator: (function_declarator declarator: (parenthesized_declarator (pointer_declarator declarator: (_) @name))))
