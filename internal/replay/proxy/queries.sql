-- name: Authority :one
SELECT certificate, key FROM proxy_authority;

-- name: AddAuthority :exec
INSERT INTO proxy_authority (certificate, key) VALUES ($1, $2) ON CONFLICT DO NOTHING;

-- name: ChosenDate :many
SELECT wanted_at FROM proxy_dates WHERE client = @client AND chosen_at > @since;

-- name: ChooseDate :exec
WITH expired AS (DELETE FROM proxy_dates d WHERE d.chosen_at <= @since AND d.client <> @client)
INSERT INTO proxy_dates (client, wanted_at, chosen_at) VALUES (@client, @wanted_at, @now)
ON CONFLICT (client) DO UPDATE SET wanted_at = excluded.wanted_at, chosen_at = excluded.chosen_at;
