package mcpadapter

import (
	"fmt"

	"github.com/trimline-go/trimline/match/inventory"
	"github.com/trimline-go/trimline/vehicle"
)

// Inventory is the toolset that searches stock by preference: search_vehicles
// and get-vin-details, with the widget that shows their results.
type Inventory struct {
	// Searcher is required.
	Searcher *inventory.Searcher
	// PhotoOrigins are where the listings' photos are served from, as in
	// "https://cdn.example.com" or "https://*.example.com". Hosts block any
	// other origin, and the widget then draws the car instead.
	PhotoOrigins []string
}

const (
	searchVehiclesName = "search_vehicles"
	vinDetailsName     = "get-vin-details"
)

type inventoryTools struct {
	toolset
	searcher *inventory.Searcher
}

func (i *Inventory) mount(m *mounter) error {
	if i.Searcher == nil {
		return fmt.Errorf("%w: the inventory toolset needs a Searcher", vehicle.ErrInvalid)
	}
	if !m.keeps(searchVehiclesName) && !m.keeps(vinDetailsName) {
		return nil
	}
	meta, err := addWidget(m, i.PhotoOrigins)
	if err != nil {
		return err
	}
	t := inventoryTools{toolset{mounter: m, service: "STOCK"}, i.Searcher}
	addTool(t.toolset, tool[inventoryArgs, inventorySummary]{
		name:  searchVehiclesName,
		title: "Search vehicles for sale",
		description: "Search the vehicles on sale for what a buyer wants, with one condition for each wish. Every condition filters, and " +
			"fit_score ranks. When nothing matches, the search relaxes itself and lists the steps in `relaxed`: tell the buyer. " +
			"The result sums up all matches; a page of them goes to the widget or, without one, comes in `listings`. " +
			"To identify a car from its description, use find_vehicle_by_description.",
		effect:  reads,
		meta:    meta,
		refine:  describeConditions,
		run:     t.search,
		summary: inventorySummary.text, summaryIsAll: true,
	})
	addTool(t.toolset, tool[vinDetailsArgs, vinDetails]{
		name:  vinDetailsName,
		title: "Show one vehicle",
		description: "Show one vehicle by its VIN or id, when a buyer asks about it. The widget adds photos, equipment, the dealer " +
			"and a payment calculator. A VIN that is not in stock is decoded instead.",
		effect:  reads,
		meta:    meta,
		run:     t.details,
		summary: vinDetails.text, summaryIsAll: true,
	})
	return nil
}
