// Package libraryviews holds the staff pages of the portal's settings and news.
package libraryviews
