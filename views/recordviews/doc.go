// Package recordviews holds the pages of the cataloguing desk.
package recordviews
