version: "2"

run:
  build-tags: [interop, screenshots]
  allow-parallel-runners: true

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofumpt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/waadmin/waadmin]

linters:
  default: none
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errcheck
    - errorlint
    - gocritic
    - govet
    - ineffassign
    - intrange
    - lll
    - misspell
    - nilnesserr
    - noctx
    - nolintlint
    - revive
    - sloglint
    - staticcheck
    - testifylint
    - unconvert
    - unparam
    - unused
    - usestdlibvars
    - usetesting
    - wastedassign

  exclusions:
    generated: strict
    paths: [node_modules]
    rules:
      # Closing what was only read cannot lose anything. A written file's Close is not deferred.
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\(.*\)$'
      # A struct tag cannot be broken.
      - linters: [lll]
        source: '(help|json|query|path|header):"'
      # Each of these sites is read best as one line.
      - linters: [lll]
        path: internal/qa/sites_test\.go$
      - linters: [noctx]
        path: _test\.go$
        text: httptest\.NewRequest

  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    lll:
      line-length: 100
      tab-width: 2
    nolintlint:
      require-explanation: true
      require-specific: true
    testifylint:
      # Whether a test goes on after a failed check is for its author to say.
      disable: [require-error]

    # Imports point down. From the top: cmd, then the packages in the order of these rules, then
    # the leaves (fault, calendar, disk, reach, links, cdxj, warc, robots, sheet, weburl).
    # A rule closes one package to all but the files that it lists, so a new package is a leaf
    # until it is given a place. Tests may import upward.
    depguard:
      rules:
        demo:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd}/**"
            - "!${base-path}/internal/{demo,app/apptest}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/demo, desc: &down imports point down}
        app:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd}/**"
            - "!${base-path}/internal/{demo,app,search/searchtest}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/app, desc: *down}
        web:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd}/**"
            - "!${base-path}/internal/{demo,app,web}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/web$, desc: *down}
            - {pkg: github.com/waadmin/waadmin/internal/web/, desc: *down}
        views:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/views, desc: *down}
        seeder:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/seeder, desc: *down}
        exports:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/exports, desc: *down}
        search:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/search, desc: *down}
        qa:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/qa, desc: *down}
        harvests:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/harvests, desc: *down}
        browsing:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/browsing, desc: *down}
        dublincore:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/dublincore, desc: *down}
        library:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/library, desc: *down}
        access:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library,access}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/access, desc: *down}
        contracts:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library,access}/**"
            - "!${base-path}/internal/contracts/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/contracts, desc: *down}
        resources:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library,access}/**"
            - "!${base-path}/internal/{contracts,resources}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/resources, desc: *down}
        imports:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library,access}/**"
            - "!${base-path}/internal/{contracts,resources,imports}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/imports, desc: *down}
        replay:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library,access}/**"
            - "!${base-path}/internal/{contracts,resources,imports,replay}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/replay, desc: *down}
        archive:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library,access}/**"
            - "!${base-path}/internal/{contracts,resources,imports,replay,archive}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/archive, desc: *down}
        crawl:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library,access}/**"
            - "!${base-path}/internal/{contracts,resources,imports,replay,archive,crawl}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/crawl, desc: *down}
        mail:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library,access}/**"
            - "!${base-path}/internal/{contracts,resources,imports,replay,archive,mail}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/mail, desc: *down}
        jobs:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{app,web,jobs}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/jobs, desc: *down}
        uploads:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library,access}/**"
            - "!${base-path}/internal/{contracts,resources,imports,replay,archive,mail,jobs,uploads}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/uploads, desc: *down}
        accounts:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library,access}/**"
            - "!${base-path}/internal/{contracts,resources,imports,replay,archive,mail,jobs,uploads}/**"
            - "!${base-path}/internal/accounts/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/accounts, desc: *down}
        audit:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library,access}/**"
            - "!${base-path}/internal/{contracts,resources,imports,replay,archive,mail,jobs,uploads}/**"
            - "!${base-path}/internal/{accounts,audit}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/audit, desc: *down}
        postgres:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library,access}/**"
            - "!${base-path}/internal/{contracts,resources,imports,replay,archive,mail,jobs,uploads}/**"
            - "!${base-path}/internal/{accounts,audit,postgres}/**"
          deny:
            - {pkg: github.com/waadmin/waadmin/internal/postgres, desc: *down}
        drivers:
          files:
            - "!$test"
            - "!${base-path}/{bench,cmd,views}/**"
            - "!${base-path}/internal/{demo,app,web,seeder,exports,search,qa,harvests,browsing,dublincore,library,access}/**"
            - "!${base-path}/internal/{contracts,resources,imports,replay,archive,mail,jobs,uploads}/**"
            - "!${base-path}/internal/{accounts,audit,postgres}/**"
          deny:
            - {pkg: database/sql$, desc: &formats crawl and the leaves know no database}
            - {pkg: github.com/jackc, desc: *formats}
            - {pkg: github.com/riverqueue, desc: *formats}
        echo:
          files:
            - "!${base-path}/internal/web/**"
          deny:
            - {pkg: github.com/labstack/echo, desc: echo stays inside internal/web}
