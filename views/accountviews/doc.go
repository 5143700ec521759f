// Package accountviews holds the pages for signing in and for managing users.
package accountviews
