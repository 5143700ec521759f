// Package importviews holds the pages of an import, from the file to its report.
package importviews
