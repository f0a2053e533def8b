-- More copies of the document to search by, which Migrate fills in. It also puts
-- the plates in their normal form. Days count from 1970, and the last is that of the sale.
ALTER TABLE trimline_vehicles ADD COLUMN status TEXT NOT NULL DEFAULT 'AVAILABLE';
ALTER TABLE trimline_vehicles ADD COLUMN fuel TEXT NOT NULL DEFAULT '';
ALTER TABLE trimline_vehicles ADD COLUMN year INTEGER;
ALTER TABLE trimline_vehicles ADD COLUMN first_day INTEGER;
ALTER TABLE trimline_vehicles ADD COLUMN last_day INTEGER;
ALTER TABLE trimline_vehicles ADD COLUMN waiting BOOLEAN NOT NULL DEFAULT FALSE;

-- Sold vehicles pile up, so the sorted indexes leave them out, as the counts do.
-- The one by id has every vehicle, and every column that a page can be filtered by.
DROP INDEX trimline_vehicles_id;
DROP INDEX trimline_vehicles_price;
DROP INDEX trimline_vehicles_km;
DROP INDEX trimline_vehicles_make_id;
DROP INDEX trimline_vehicles_make_price;
DROP INDEX trimline_vehicles_make_km;
DROP INDEX trimline_vehicles_make_model;
CREATE INDEX trimline_vehicles_id ON trimline_vehicles
	(tenant, id, status, price, km, model, condition, has_photos, make, fuel, year, first_day, last_day, waiting);
CREATE INDEX trimline_vehicles_price ON trimline_vehicles (tenant, price, id, km, model, condition, has_photos) WHERE status <> 'SOLD';
CREATE INDEX trimline_vehicles_km ON trimline_vehicles (tenant, km, id, price, model, condition, has_photos) WHERE status <> 'SOLD';
CREATE INDEX trimline_vehicles_make_id ON trimline_vehicles (tenant, make, id, price, km, model, condition, has_photos) WHERE status <> 'SOLD';
CREATE INDEX trimline_vehicles_make_price ON trimline_vehicles (tenant, make, price, id, km, model, condition, has_photos) WHERE status <> 'SOLD';
CREATE INDEX trimline_vehicles_make_km ON trimline_vehicles (tenant, make, km, id, price, model, condition, has_photos) WHERE status <> 'SOLD';
CREATE INDEX trimline_vehicles_make_model ON trimline_vehicles (tenant, make, model, price, id, km, condition, has_photos) WHERE status <> 'SOLD';

-- The ids, as JSON, of the vehicles that each of a tenant's latest versions wrote or deleted.
CREATE TABLE trimline_changes (
	tenant  TEXT NOT NULL,
	version BIGINT NOT NULL,
	ids     TEXT NOT NULL,
	PRIMARY KEY (tenant, version)
){{if not .Postgres}} WITHOUT ROWID{{end}};

-- Each change of an asking price, under the version that made it. The time is in seconds from 1970.
CREATE TABLE trimline_prices (
	vehicle_id   BIGINT NOT NULL,
	version      BIGINT NOT NULL,
	changed_at   BIGINT NOT NULL,
	old_amount   DOUBLE PRECISION,
	old_currency TEXT NOT NULL,
	amount       DOUBLE PRECISION,
	currency     TEXT NOT NULL,
	PRIMARY KEY (vehicle_id, version)
){{if not .Postgres}} WITHOUT ROWID{{end}};

-- A hash of what was inferred from the feed's last row, to tell when that has changed.
ALTER TABLE trimline_feed_rows ADD COLUMN inferred BIGINT NOT NULL DEFAULT 0;

-- A revision that has a delta has no document: the delta is the document, deflated
-- with the VIN's first as the dictionary. An observation that has a base has none
-- either: its payload is its document, a line break and the payload, deflated with the base's.
ALTER TABLE trimline_revisions ADD COLUMN delta {{if .Postgres}}BYTEA{{else}}BLOB{{end}};
ALTER TABLE trimline_observations ADD COLUMN base TEXT;
