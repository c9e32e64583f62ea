; A bare name is a variable, so only calls, captures, pipes, attributes and modules are uses.
(call target: (identifier) @call)
(unary_operator "&" (binary_operator left: (identifier) @call operator: "/"))
(binary_operator operator: "|>" right: (identifier) @call)
(unary_operator "@" (identifier)) @reference
(dot left: (alias) @receiver right: (identifier) @member)
(dot left: (identifier) @receiver right: (identifier) @member (#eq? @receiver "__MODULE__"))
(alias) @reference
