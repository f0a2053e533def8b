package mcpadapter

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/trimline-go/trimline/stockapi"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/stockapi/sqlstock"
	"github.com/trimline-go/trimline/vehicle"
)

type getVehicleInput struct {
	carKeys
	scopeArgs
}

type getVehicleOutput struct {
	vehicle.Vehicle
	DaysInStock  int                    `json:"daysInStock"`
	PriceChanges []sqlstock.PriceChange `json:"priceChanges,omitempty" jsonschema:"Oldest first, where the stock keeps them."`
}

// priceKeeper is a stock that remembers prices.
type priceKeeper interface {
	Prices(ctx context.Context, scope vehicle.Scope, id int64) ([]sqlstock.PriceChange, error)
}

func (s stockTools) get() tool[getVehicleInput, getVehicleOutput] {
	return tool[getVehicleInput, getVehicleOutput]{
		name:        "get_vehicle",
		title:       "Read a vehicle in stock",
		description: "Read all that the stock holds about one vehicle, sold or not. A field that is absent is unknown.",
		effect:      reads,
		run: func(ctx context.Context, c *call, in getVehicleInput) (out getVehicleOutput, err error) {
			v, err := s.find(ctx, c.scope, in.carKeys)
			if keeper, ok := s.stock.(priceKeeper); ok && err == nil {
				out.PriceChanges, err = keeper.Prices(ctx, c.scope, v.ID)
			}
			out.Vehicle, out.DaysInStock = forModel(v), v.DaysInStock(time.Now())
			return out, err
		},
		summary: func(out getVehicleOutput) string { return stockLabel(out.Vehicle) },
	}
}

// stockFilters choose the cars of a list or of a bulk change.
type stockFilters struct {
	Make        string            `json:"make,omitempty" jsonschema:"Whole, or short as VW."`
	Model       string            `json:"model,omitempty" jsonschema:"Whole. It needs make."`
	ModelName   string            `json:"modelName,omitempty" jsonschema:"A part of the model's name."`
	NumberPlate string            `json:"numberPlate,omitempty" jsonschema:"The whole plate."`
	VIN         string            `json:"vin,omitempty" jsonschema:"The whole VIN."`
	ExternalID  string            `json:"externalId,omitempty" jsonschema:"The stock number."`
	VehicleType vehicle.Condition `json:"vehicleType,omitempty" enum:"USED,NEW,KM0" jsonschema:"The condition."`
	Status      vehicle.Status    `json:"status,omitempty" enum:"AVAILABLE,RESERVED,SOLD" jsonschema:"By default all but the sold."`
	Fuel        vehicle.Fuel      `json:"fuel,omitempty" enum:"DIESEL,PETROL,ELECTRIC,HYBRID,PLUG_IN_HYBRID,LPG,METHANE,HYDROGEN" jsonschema:"One fuel."`
	HasImages   *bool             `json:"hasImages,omitempty" jsonschema:"With photos, or without."`
	MinPrice    *float64          `json:"minPrice,omitempty" min:"0" jsonschema:"At least."`
	MaxPrice    *float64          `json:"maxPrice,omitempty" min:"0" jsonschema:"At most."`
	KmMin       *int              `json:"kmMin,omitempty" min:"0" jsonschema:"At least."`
	KmMax       *int              `json:"kmMax,omitempty" min:"0" jsonschema:"At most."`
	MinYear     *int              `json:"minYear,omitempty" jsonschema:"At least."`
	MaxYear     *int              `json:"maxYear,omitempty" jsonschema:"At most."`
	MinDays     *int              `json:"minDaysInStock,omitempty" jsonschema:"At least."`
	MaxDays     *int              `json:"maxDaysInStock,omitempty" jsonschema:"At most."`
}

func (f stockFilters) request() stockapi.ListRequest {
	return stockapi.ListRequest{
		Make: f.Make, Model: f.Model, ModelContains: f.ModelName, VIN: f.VIN, Plate: f.NumberPlate, ExternalID: f.ExternalID,
		Condition: f.VehicleType, Status: f.Status, Fuel: f.Fuel, HasPhotos: f.HasImages, MinPrice: f.MinPrice, MaxPrice: f.MaxPrice,
		MinKm: f.KmMin, MaxKm: f.KmMax, MinYear: f.MinYear, MaxYear: f.MaxYear, MinDays: f.MinDays, MaxDays: f.MaxDays,
	}
}

// pageArgs choose a page of the stock.
type pageArgs struct {
	Page int `json:"page,omitempty" min:"0" default:"0" jsonschema:"Counts from 0."`
	Size int `json:"size,omitempty" min:"1" max:"50" default:"10" jsonschema:"Cars on a page."`
}

type stockListInput struct {
	pageArgs
	stockFilters
	Sort string `json:"sort,omitempty" enum:"creationDate:asc,creationDate:desc,price:asc,price:desc,mileage:asc,mileage:desc" jsonschema:"Defaults to oldest first."`
	View string `json:"view,omitempty" enum:"compact,full" jsonschema:"compact has each car's main fields."`
	scopeArgs
}

type stockList struct {
	Vehicles []listedVehicle `json:"vehicles"`
	Total    int             `json:"totalVehicles"`
	Page     int             `json:"page"`
	Size     int             `json:"size"`

	view string
}

type listedVehicle struct {
	vehicle.Vehicle
	DaysInStock int `json:"daysInStock"`
	PhotoCount  int `json:"photoCount,omitempty"`
}

func (s stockTools) list() tool[stockListInput, stockList] {
	return tool[stockListInput, stockList]{
		name:  "list_vehicles",
		title: "List the stock",
		description: "List a page of the dealer's stock, filtered and sorted. " +
			"A vehicle that lacks a value meets no filter on it. Equipment, comments and extra are only in get_vehicle.",
		effect:  reads,
		run:     s.runList,
		summary: stockList.summary,
		compact: func(out stockList) any {
			if out.view == "" {
				return out.compacted()
			}
			return out
		},
	}
}

func (s stockTools) runList(ctx context.Context, c *call, in stockListInput) (stockList, error) {
	req := in.request()
	field, direction, _ := strings.Cut(in.Sort, ":")
	req.Sort, req.Descending, req.Page, req.Size = stockapi.SortField(field), direction == "desc", in.Page, in.Size
	page, err := s.stock.List(ctx, c.scope, req)
	out := stockList{mapped(page.Vehicles, func(v vehicle.Vehicle) listedVehicle {
		v.Extra, v.Listing.Features, v.Listing.Options, v.Listing.Comments = nil, nil, nil, ""
		return listedVehicle{forModel(v), v.DaysInStock(time.Now()), len(v.Listing.Photos)}
	}), page.Total, page.Page, page.Size, in.View}
	if in.View == "compact" {
		out = out.compacted()
	}
	return out, err
}

func (out stockList) compacted() stockList {
	out.Vehicles = mapped(out.Vehicles, func(car listedVehicle) listedVehicle {
		car.Vehicle = mainFields(car.Vehicle)
		return car
	})
	return out
}

// mainFields keeps what a dealer knows a car by, which is about 300 bytes of JSON.
func mainFields(v vehicle.Vehicle) vehicle.Vehicle {
	return vehicle.Vehicle{
		ID: v.ID, ExternalID: v.ExternalID, VIN: v.VIN, Plate: v.Plate, Make: v.Make, Model: v.Model, Trim: v.Trim, Finish: v.Finish,
		Review: vehicle.Review{Question: v.Review.Question}, Year: v.Year, Fuel: v.Fuel, Transmission: v.Transmission,
		Mileage: v.Mileage, Price: v.Price, Status: v.Status, SoldOn: v.SoldOn, SalePrice: v.SalePrice,
	}
}

func (out stockList) summary() string {
	text := fmt.Sprintf("Page %d has %d of %d vehicles.", out.Page, len(out.Vehicles), out.Total)
	if next := out.Page + 1; next*out.Size < out.Total {
		text += fmt.Sprintf(" For more, ask for page %d.", next)
	}
	return text
}

type priceRangeInput struct {
	carKeys
	Description string `json:"description,omitempty" jsonschema:"Or a car in words. Say less to compare with more."`
	scopeArgs
}

type priceRangeOutput struct {
	intake.Spread
	Like vehicle.Vehicle `json:"like" jsonschema:"The car that the others are like."`
}

func (s stockTools) priceRange() tool[priceRangeInput, priceRangeOutput] {
	return tool[priceRangeInput, priceRangeOutput]{
		name:  "get_price_range",
		title: "See the prices of like cars",
		description: "Answer \"What should I ask for this car?\" with the count and the low, median and high price of the dealer's like cars, " +
			"in stock and sold. It is no market valuation.",
		effect: reads,
		run: func(ctx context.Context, c *call, in priceRangeInput) (out priceRangeOutput, err error) {
			switch {
			case (in.Description == "") == (in.carKeys == carKeys{}):
				err = badArgument("", "must have either a description, or one of vehicleId, vin, numberPlate and externalId")
			case in.Description != "":
				out.Like, err = s.desk.Read(ctx, c.scope, intake.Entry{Text: in.Description})
			default:
				out.Like, err = s.find(ctx, c.scope, in.carKeys)
			}
			if err == nil {
				out.Spread, err = s.desk.Spread(ctx, c.scope, out.Like)
			}
			out.Like = mainFields(out.Like)
			out.Like.Review = vehicle.Review{} // no question is asked here
			return out, err
		},
		summary: priceRangeOutput.summary,
	}
}

func (out priceRangeOutput) summary() string {
	like := []string{oneLine(out.Like.Make, out.Like.Model), labelled("within a year of", out.Like.Year), string(out.Like.Fuel)}
	if m := out.Like.Mileage; m != nil {
		like = append(like, fmt.Sprint("near ", m.Value, " ", m.Unit))
	}
	line := func(name string, r intake.Range) string {
		if r.Count == 0 {
			return name + ": none."
		}
		return fmt.Sprintf("%s: %d, from %s to %s, median %s.", name, r.Count, amountText(r.Low), amountText(r.High), amountText(r.Median))
	}
	lines := []string{"The dealer's other cars like it (" + joinGiven(", ", append(like, labelled("priced in", out.Currency))) + "):", line("In stock", out.InStock), line("Sold", out.Sold)}
	if out.InStock.Count+out.Sold.Count < 3 {
		lines = append(lines, "That is too few to go by. A description without the mileage or the year compares with more.")
	}
	return joinLines(lines...)
}
