[
  (pair key: (_) @name value: [(object) (array)]? @body)
  (shorthand_property_identifier) @name
] @definition.field
