-- One row. Each reservation gives a server 2^32 item ids of its own.
CREATE TABLE item_id_reservations (last BIGINT NOT NULL);
INSERT INTO item_id_reservations (last) VALUES (0);
