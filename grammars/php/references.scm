; Variables start with $, so none can hide a function or a class.
(variable_name (name) @ignored)
(argument name: (_) @ignored)

(member_call_expression object: (_) @receiver name: (name) @member)
(member_access_expression object: (_) @receiver name: (name) @member)
(nullsafe_member_call_expression object: (_) @receiver name: (name) @member)
(nullsafe_member_access_expression object: (_) @receiver name: (name) @member)
(scoped_call_expression scope: (_) @receiver name: (name) @member)
(scoped_property_access_expression scope: (_) @receiver name: (variable_name (name) @member))
(class_constant_access_expression . (_) @receiver (name) @member .)
(qualified_name prefix: (namespace_name) @receiver (name) @member)
[(name) (variable_name)] @reference
