// Package qaviews holds the pages of the quality desk.
package qaviews
