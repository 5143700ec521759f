// Package metrics tells Prometheus of this process's requests, and of the state of the archive.
package metrics

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics are those of one process.
type Metrics struct {
	sources   Sources
	registry  *prometheus.Registry
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
}

// New starts counting.
func New(sources Sources) *Metrics {
	m := &Metrics{
		sources: sources, registry: prometheus.NewRegistry(),
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "waadmin_http_requests_total", Help: "Requests that were answered.",
		}, []string{"site", "method", "route", "status"}),
		durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "waadmin_http_request_duration_seconds", Help: "The time to the end of a reply.",
			Buckets: []float64{.01, .025, .05, .1, .25, 1, 5, 30},
		}, []string{"site", "route"}),
	}
	m.registry.MustRegister(m.requests, m.durations, collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

var methods = []string{
	http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch,
	http.MethodDelete,
}

// Observe counts a request. The route is a pattern, so that no client can add series.
// On nil it does nothing.
func (m *Metrics) Observe(site, method, route string, status int, took time.Duration) {
	if m == nil {
		return
	}
	if !slices.Contains(methods, method) {
		method = "other"
	}
	m.requests.WithLabelValues(site, method, route, strconv.Itoa(status)).Inc()
	m.durations.WithLabelValues(site, route).Observe(took.Seconds())
}

// Scrape reads the state of the archive, and gives the handler that sends all.
func (m *Metrics) Scrape(ctx context.Context) (http.Handler, error) {
	state, err := m.sources.read(ctx)
	if err != nil {
		return nil, err
	}
	now := prometheus.NewRegistry()
	err = now.Register(state)
	return promhttp.HandlerFor(prometheus.Gatherers{m.registry, now}, promhttp.HandlerOpts{}), err
}

// reading is the values of one scrape.
type reading []prometheus.Metric

func (reading) Describe(chan<- *prometheus.Desc) {}

func (r reading) Collect(out chan<- prometheus.Metric) {
	for _, metric := range r {
		out <- metric
	}
}

// add notes a value, with labels as pairs of a name and a value. A name that ends in "_total"
// is a counter's.
func add[N int | int32 | int64 | float64](r *reading, name, help string, n N, labels ...string) {
	kind, named := prometheus.GaugeValue, prometheus.Labels{}
	if strings.HasSuffix(name, "_total") {
		kind = prometheus.CounterValue
	}
	for pair := range slices.Chunk(labels, 2) {
		named[pair[0]] = strings.ToValidUTF8(pair[1], "?")
	}
	description := prometheus.NewDesc("waadmin_"+name, help, nil, named)
	*r = append(*r, prometheus.MustNewConstMetric(description, kind, float64(n)))
}
