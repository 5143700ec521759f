version: "2"
sql:
  - &desk
    engine: postgresql
    schema: migrations
    queries: internal/audit/queries.sql
    gen:
      go: &go
        out: internal/audit/db
        package: db
        sql_package: pgx/v5
        omit_unused_structs: true
        emit_pointers_for_null_types: true
        query_parameter_limit: 1
        initialisms: [id, url, sha256, issn, udc, ddc, uri]
        overrides:
          - {db_type: timestamptz, go_type: time.Time}
          - {db_type: timestamptz, nullable: true, go_type: {import: time, type: Time, pointer: true}}
          - {db_type: date, go_type: time.Time}
          - {db_type: date, nullable: true, go_type: {import: time, type: Time, pointer: true}}
          - {db_type: scope_kind, go_type: {import: github.com/waadmin/waadmin/internal/weburl, type: ScopeKind}}
          - {db_type: frequency, go_type: string}
          - {column: seeds.url, go_type: &url {import: github.com/waadmin/waadmin/internal/weburl, type: URL}}
          - {column: nominations.url, go_type: *url}
          - {column: contract_scopes.url, go_type: *url}
          - {column: holdings.url, go_type: *url}
          - {column: takedowns.url, go_type: *url}
          - {column: harvest_seeds.url, go_type: *url}
          - {column: results.url, go_type: *url}
          - {column: sightings.url, go_type: *url}
          - {column: text_problems.url, go_type: *url}
          - {column: profiles.check_url, go_type: *url}
          - {column: behaviours.url, go_type: *url}
          - {column: hidings.url, go_type: *url}
  - <<: *desk
    queries: internal/mail/queries.sql
    gen: {go: {<<: *go, out: internal/mail/db}}
  - <<: *desk
    queries: internal/accounts/queries.sql
    gen: {go: {<<: *go, out: internal/accounts/db}}
  - <<: *desk
    queries: internal/uploads/queries.sql
    gen: {go: {<<: *go, out: internal/uploads/db}}
  - <<: *desk
    queries: internal/imports/queries.sql
    gen: {go: {<<: *go, out: internal/imports/db}}
  - <<: *desk
    queries: internal/archive/queries
    gen: {go: {<<: *go, out: internal/archive/db}}
  - <<: *desk
    queries: internal/resources/queries
    gen: {go: {<<: *go, out: internal/resources/db}}
  - <<: *desk
    queries: internal/contracts/queries
    gen: {go: {<<: *go, out: internal/contracts/db}}
  - <<: *desk
    queries: internal/access/queries.sql
    gen: {go: {<<: *go, out: internal/access/db}}
  - <<: *desk
    queries: internal/library/queries.sql
    gen: {go: {<<: *go, out: internal/library/db}}
  - <<: *desk
    queries: internal/dublincore/queries
    gen: {go: {<<: *go, out: internal/dublincore/db}}
  - <<: *desk
    queries: internal/browsing/queries.sql
    gen: {go: {<<: *go, out: internal/browsing/db}}
  - <<: *desk
    queries: internal/harvests/queries
    gen: {go: {<<: *go, out: internal/harvests/db}}
  - <<: *desk
    queries: internal/qa/queries
    gen: {go: {<<: *go, out: internal/qa/db}}
  - <<: *desk
    queries: internal/archive/ingest/queries.sql
    gen: {go: {<<: *go, out: internal/archive/ingest/db}}
  - <<: *desk
    queries: internal/archive/fixity/queries.sql
    gen: {go: {<<: *go, out: internal/archive/fixity/db}}
  - <<: *desk
    queries: [internal/exports/queries.sql, internal/exports/files.sql]
    gen: {go: {<<: *go, out: internal/exports/db}}
  - <<: *desk
    queries: internal/replay/proxy/queries.sql
    gen: {go: {<<: *go, out: internal/replay/proxy/db}}
  - <<: *desk
    queries: internal/search/queries.sql
    gen: {go: {<<: *go, out: internal/search/db}}
  - <<: *desk
    queries: internal/seeder/queries.sql
    gen: {go: {<<: *go, out: internal/seeder/db}}
