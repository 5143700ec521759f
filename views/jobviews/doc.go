// Package jobviews holds the pages of background jobs.
package jobviews
