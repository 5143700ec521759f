# Example alerts for Prometheus, whose job for the staff site is named "waadmin".
# docs/monitoring.md lists the metrics. Every process reports the state of the whole archive,
# so those rules take the maximum.
groups:
  - name: waadmin
    rules:
      - alert: WaadminDown
        expr: up{job="waadmin"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The server or its database is down, or the token no longer works.
          action: Run waadmin doctor, and read the log.

      - alert: WaadminFilesDamaged
        expr: max(waadmin_fixity_faults) > 0
        labels: {severity: critical}
        annotations:
          summary: "The fixity check has {{ $value }} findings that it could not repair."
          action: See Archive, and put the files back from a backup.

      - alert: WaadminFilesRepaired
        expr: max(waadmin_fixity_repairs) > 0
        labels: {severity: warning}
        annotations:
          summary: Stored files had to be repaired from their other copy.
          action: Examine the disk or the bucket that lost them.

      - alert: WaadminFixityOverdue
        expr: |
          max(waadmin_fixity_checks_stalled) > 0
          or (time() - max(waadmin_fixity_finished_timestamp_seconds > 0) > 120 * 86400)
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: A fixity check cannot go on, or none has ended for 120 days.
          action: See Archive for the cause, or raise --fixity-mb.

      - alert: WaadminNoWorker
        expr: max(waadmin_workers) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No worker is running, so no harvest starts and no letter goes out.
          action: Start waadmin serve or waadmin worker.

      - alert: WaadminOutOfRoom
        expr: max(waadmin_workers_without_room) > 0
        labels: {severity: critical}
        annotations:
          summary: Harvests are paused for lack of room on a disk.
          action: Make room. They go on by themselves.

      - alert: WaadminDiskFillingUp
        expr: |
          predict_linear(waadmin_disk_free_bytes[1d], 7 * 86400)
          < on (instance) group_left waadmin_disk_reserve_bytes
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: "At this pace the disk of {{ $labels.folder }} is full within a week."
          action: Add room, or lower the limits of the harvests.

      - alert: WaadminRunFailed
        expr: max(delta(waadmin_runs{state="failed"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: A run has failed.
          action: Its page shows the error, and offers to try its failed seeds again.

      - alert: WaadminCrawlsStandStill
        expr: |
          max(waadmin_crawl_jobs{state="waiting"}) > 0
          and max(waadmin_crawl_jobs{state="working"}) == 0
        for: 2h
        labels: {severity: warning}
        annotations:
          summary: Crawls wait, and none is at work.
          action: The run's page says what they wait for.

      - alert: WaadminEngineDown
        expr: min by (engine, name) (waadmin_engine_up) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The engine {{ $labels.engine }} at {{ $labels.name }} cannot work."
          action: See Harvests, Engines.

      - alert: WaadminJobsFailed
        expr: max(delta(waadmin_jobs{state="failed"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: Background jobs have used up their attempts.
          action: See Background jobs for their errors, and try them again.

      - alert: WaadminLettersStuck
        expr: max(waadmin_letters{state=~"waiting|retrying"}) > 0
        for: 6h
        labels: {severity: warning}
        annotations:
          summary: Letters have waited for six hours.
          action: See the Outbox, and check --smtp-url.

      - alert: WaadminManyErrors
        expr: |
          sum by (site) (rate(waadmin_http_requests_total{site=~"staff|portal",status=~"5.."}[10m]))
          > 0.05 * sum by (site) (rate(waadmin_http_requests_total[10m]))
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 5% of the requests to the site {{ $labels.site }} fail."
          action: Read the log.

      - alert: WaadminSlowPortal
        expr: |
          histogram_quantile(0.95, sum by (le)
          (rate(waadmin_http_request_duration_seconds_bucket{site="portal"}[10m]))) > 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: One request in twenty to the portal takes over a second.
          action: Find the route in the same metric, and look at the database's load.

      - alert: WaadminPoolUsedUp
        expr: waadmin_db_connections_in_use >= waadmin_db_connections_max
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: All connections to the database are in use.
          action: Look for slow queries, or raise pool_max_conns in --database-url.
