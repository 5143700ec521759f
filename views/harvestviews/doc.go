// Package harvestviews holds the pages of the harvest desk.
package harvestviews
