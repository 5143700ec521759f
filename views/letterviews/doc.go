// Package letterviews holds the pages of the outbox.
package letterviews
