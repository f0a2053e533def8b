package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/trimline-go/trimline/internal/matching/engine"
	"github.com/trimline-go/trimline/vehicle"
)

// The answers to the question of whom to believe.
const believeText, believeVIN = "text", "decoded"

// dispute is a VIN, or else a plate, and a description that cannot be of one car.
type dispute struct {
	stated, decoded vehicle.Hints
}

// witness names what was looked up for a car.
func witness(stated *vehicle.Hints) string {
	if stated.VIN == "" {
		return "the plate"
	}
	return "the VIN"
}

// plainVIN returns a VIN in its usual form, or a problem if it cannot be one. The year excuses an old car's chassis number.
func plainVIN(vin string, year int) (string, []Problem) {
	v, err := vehicle.Vehicle{Make: "any", Model: "any", Year: year, VIN: vin}.Normalize()
	if err != nil {
		return "", []Problem{problem(vehicle.FieldVIN, "not_a_vin", fmt.Sprintf("%.40s", vin), "")}
	}
	return v.VIN, nil
}

func (s *search) decode(vin string) vehicle.Hints {
	if s.opts.DecodeVIN == nil || vin == "" {
		return vehicle.Hints{}
	}
	return s.opts.DecodeVIN(vin)
}

// decodeMasked reads a VIN whose serial number is hidden, which says what the car is and not which. Of any other it says nothing.
func (s *search) decodeMasked(vin string) vehicle.Hints {
	if !strings.HasSuffix(vin, "*") {
		return vehicle.Hints{}
	}
	return s.decode(vin)
}

// lookUpVIN returns what a VIN says, and the trims that the catalogue lists for it.
func (s *search) lookUpVIN(ctx context.Context, vin string) (vehicle.Hints, []vehicle.Trim, error) {
	return s.lookUp(ctx, Identity{VIN: vin})
}

// lookUp is like lookUpVIN for a VIN, a plate or both.
func (s *search) lookUp(ctx context.Context, car Identity) (decoded vehicle.Hints, trims []vehicle.Trim, err error) {
	decoded = s.decode(car.VIN)
	if catalog, ok := s.catalog.(Identifier); ok {
		if trims, err = catalog.Identify(ctx, s.scope, car); err != nil {
			return decoded, nil, fmt.Errorf("looking up %s: %w", witness(&vehicle.Hints{VIN: car.VIN}), err)
		}
	}
	if len(trims) > 0 {
		decoded.Make, decoded.Model = trims[0].Make, trims[0].Model
	}
	return decoded, trims, nil
}

// consultIdentity adds what a VIN or a plate says. If that contradicts the rest, it goes by the
// person's answer, and until there is one by the text.
func (s *search) consultIdentity(ctx context.Context, known *knowledge, said *vehicle.Hints) error {
	stated := *said
	fill(&stated, &known.Hints)
	if masked := s.decodeMasked(stated.VIN); masked.Make == "" && masked.Model == "" {
		stated.VIN, known.problems = plainVIN(stated.VIN, stated.Year)
	} else {
		if known.problems = s.contradictions(&stated, &masked); len(known.problems) == 0 {
			fill(&known.Hints, &masked)
		}
		said.VIN, stated.VIN = "", ""
	}
	car := Identity{VIN: stated.VIN, Plate: vehicle.NormalizePlate(stated.Plate)}
	if known.Hints.VIN, known.Hints.Plate = car.VIN, car.Plate; car == (Identity{}) {
		return nil
	}
	decoded, trims, err := s.lookUp(ctx, car)
	if err != nil {
		return err
	}
	against := s.contradictions(&stated, &decoded)
	known.problems = append(known.problems, against...)
	switch declined := known.Declined; {
	case len(against) == 0:
	case slices.Contains(declined, believeVIN):
		if said.VIN, known.Hints.VIN = "", ""; car.VIN == "" { // it is another car's
			said.Plate, known.Hints.Plate = "", ""
		}
		if slices.Contains(declined, believeText) {
			known.Filter.IDs = []string{}
		}
		return nil
	case slices.Contains(declined, believeText):
		known.retract(said, against)
	default:
		known.dispute = &dispute{stated, decoded}
		return nil
	}
	fill(&known.Hints, &decoded)
	if known.Filter.IDs == nil {
		for i := range trims {
			known.Filter.IDs = append(known.Filter.IDs, engine.FullID(&trims[i]))
		}
	}
	return nil
}

// retract takes back what the text and the hints said against a VIN. If they
// named another car, only what they said of the offer stands.
func (k *knowledge) retract(said *vehicle.Hints, against []Problem) {
	text := []byte(k.Text)
	for _, p := range against {
		for _, h := range [...]*vehicle.Hints{said, &k.Hints} {
			switch p.Field {
			case vehicle.FieldYear:
				h.Year, h.Registered = 0, vehicle.Period{}
			case vehicle.FieldFuel:
				h.Fuel, h.Badge = "", ""
			case vehicle.FieldEngineSize:
				h.Engine.Size = 0
			default:
				*h, text = offerOf(h), nil
			}
		}
		for _, span := range said.Spans {
			if span.Field == p.Field && text != nil {
				blank(text[span.Start:span.End])
			}
		}
	}
	k.Text = string(text)
}

// offerOf returns what hints say of the one car for sale, whichever model it is.
func offerOf(h *vehicle.Hints) vehicle.Hints {
	return vehicle.Hints{
		Mileage: h.Mileage, Price: h.Price, Color: h.Color, Condition: h.Condition, VIN: h.VIN, Plate: h.Plate,
		Equipment: h.Equipment, Owners: h.Owners, VAT: h.VAT, InspectionDue: h.InspectionDue, Doubts: h.Doubts,
	}
}

func (d *dispute) question(filter Filter) Question {
	car := func(h *vehicle.Hints) string {
		words := []string{h.Make, h.Model, strings.ToLower(string(h.Fuel))}
		if h.Engine.Size != 0 {
			words = append(words, strconv.Itoa(h.Engine.Size), "cc")
		}
		if h.Year != 0 {
			words = append(words, strconv.Itoa(h.Year))
		}
		return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
	}
	q := Question{Field: vehicle.FieldVIN, Text: "The description and " + witness(&d.stated) + " disagree. Which is right?", Options: []Answer{
		{ID: believeText, Label: "the description: " + cmp.Or(car(&d.stated), "as typed"), Probability: 0.5, Filter: filter.declining(believeVIN)},
		{ID: believeVIN, Label: witness(&d.stated) + ": " + car(&d.decoded), Probability: 0.5, Filter: filter.declining(believeText)},
	}}
	q.addWaysOut(filter, 0)
	return q
}

// offerDecoded asks which to believe when the catalogue lacks the text's car but has the VIN's.
func (s *search) offerDecoded(ctx context.Context, q Query, res Result, d *dispute) (Result, error) {
	question := d.question(q.Filter)
	q.Filter = q.Filter.declining(believeText)
	decoded, err := s.run(ctx, &q)
	if err != nil || decoded.Status == NoMatches {
		return res, err
	}
	for i := range decoded.Candidates {
		decoded.Candidates[i].Confidence /= 2 // either may be wrong
	}
	res.Status, res.Candidates, res.Confidence = MultipleCandidates, decoded.Candidates, decoded.Candidates[0].Confidence
	res.Questions, res.Suggestions = []Question{question}, nil
	return res, nil
}

// contradictions lists what a VIN says against a description. A VIN holds the
// model year, which may run a year ahead of the registration or two behind.
func (s *search) contradictions(said, vin *vehicle.Hints) (problems []Problem) {
	code := "vin_disagrees"
	if said.VIN == "" {
		code = "plate_disagrees"
	}
	report := func(field vehicle.Field, stated, decoded string) {
		problems = append(problems, problem(field, code, stated, decoded))
	}
	switch a, b := s.nameOf(said.Make, said.Model), s.nameOf(vin.Make, vin.Model); {
	case !a.sameMake(b):
		report(vehicle.FieldMake, a.make.Text, b.make.Text)
	case !a.sameModel(b):
		report(vehicle.FieldModel, said.Model, vin.Model)
	}
	if said.Year != 0 && vin.Year != 0 && (said.Year < vin.Year-1 || said.Year > vin.Year+2) {
		report(vehicle.FieldYear, strconv.Itoa(said.Year), strconv.Itoa(vin.Year))
	}
	a, b := engine.FactsOfHints(said), engine.FactsOfHints(vin)
	if a.Fuel != 0 && b.Fuel != 0 && a.Fuel != b.Fuel {
		report(vehicle.FieldFuel, a.Fuel.String(), b.Fuel.String())
	}
	if engine.OtherSize(&a, &b) {
		report(vehicle.FieldEngineSize, fmt.Sprint(said.Engine.Size, " cc"), fmt.Sprint(vin.Engine.Size, " cc"))
	}
	return problems
}
