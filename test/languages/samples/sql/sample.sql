\connect shop
SET client_encoding = 'UTF8';

CREATE TYPE status AS ENUM ('open', 'paid');

-- Who has a cart.
CREATE TABLE IF NOT EXISTS shop.owners (
  id integer PRIMARY KEY, -- a; b
  "full name" text DEFAULT 'it''s; me',
  CONSTRAINT named CHECK ("full name" <> '')
);

ALTER TABLE shop.owners OWNER TO admin;

CREATE TABLE carts (
  owner_id integer REFERENCES shop.owners (id),
  -- In cents.
  total numeric(10, 2),
  state status
);

CREATE UNIQUE INDEX carts_by_owner ON carts (owner_id);

CREATE MATERIALIZED VIEW big_carts AS
SELECT * FROM Carts WHERE total > 100;

CREATE OR REPLACE FUNCTION tally(least integer) RETURNS integer AS $body$
BEGIN
  RETURN (SELECT count(*) FROM big_carts);
END;
$body$ LANGUAGE plpgsql;

CREATE TRIGGER stamp AFTER INSERT ON carts
BEGIN
  UPDATE carts SET total = CASE WHEN total < 0 THEN 0 ELSE total END;
END;

ALTER TABLE ONLY carts ADD COLUMN note text;

INSERT INTO carts VALUES (1, 2, 'open');
INSERT INTO carts VALUES (2, 3, 'paid');

COPY shop.owners (id, "full name") FROM stdin;
1	O'Hara; (
\.

SELECT tally(1);
