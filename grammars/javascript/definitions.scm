; include common.scm

; class A { onClick = () => {}; size = 0 }
(field_definition property: (_) @name value:
  ; include function-value.scm
) @definition.method
(field_definition property: (_) @name value: [(object) (array)]? @body) @definition.field
