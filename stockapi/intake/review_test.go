package intake_test

import (
	"testing"

	"github.com/trimline-go/trimline/match/starter"
	"github.com/trimline-go/trimline/stockapi/intake"
	"github.com/trimline-go/trimline/stockapi/sqlstock/sqlstocktest"
	"github.com/trimline-go/trimline/vehicle"
)

// settle gives the first answer, and then the likeliest until there is no question.
func (s shop) settle(r intake.Receipt, first string) car {
	s.Helper()
	for r = must(s.Answer(s.Context(), italy, r.Vehicle.ID, first))(s); r.Question != nil; {
		r = must(s.Answer(s.Context(), italy, r.Vehicle.ID, r.Question.Options[0].ID))(s)
	}
	return r.Vehicle
}

func TestAWaitingCarFollowsWhomThePersonBelieves(t *testing.T) {
	for answer, want := range map[string][]any{
		"decoded": {"Volkswagen", "Golf", vehicle.Diesel, 85, golfVIN, euros(8500)},
		"text":    {"Fiat", "Panda", vehicle.Petrol, 51, "", euros(8500)},
	} {
		s := oneShop(t)
		v := s.settle(s.take(pandaText+" "+golfVIN, car{}), answer)
		same(t, answer, []any{v.Make, v.Model, v.Fuel, v.Engine.Power, v.VIN, v.Price}, want)
	}
}

func TestAGuessedMakeIsSaidToBeOneAndGivesWay(t *testing.T) {
	for answer, want := range map[string]string{"51kw": "Fiat", "99kw": "Abarth"} {
		s := newShop(t, sqlstocktest.New(t), starter.Catalog(), intake.Options{})
		r := s.take("ZFA31200000000001", car{})
		wantWarning(t, r, "is a guess")
		same(t, answer, s.settle(r, answer).Make, want)
	}
}

func TestOneVINsTrimIsNotTaughtForTheNext(t *testing.T) {
	for _, entry := range []func(vin string) (string, car){
		func(vin string) (string, car) { return vin, car{} },
		func(vin string) (string, car) { return "", car{VIN: vin} },
	} {
		s := newShop(t, sqlstocktest.New(t), starter.Catalog(), intake.Options{})
		r := s.take(entry(golfVIN))
		s.settle(r, r.Question.Options[0].ID)
		same(t, "the next Golf", s.take(entry("WVWZZZAUZJW000002")).Outcome, intake.Waiting)
	}
}

func TestARegistrationThatTheVINOverrulesGoes(t *testing.T) {
	s := oneShop(t)
	v := s.settle(s.take("VW Golf 1.6 TDI 03/2016 "+golfVIN, car{}), "decoded")
	same(t, "year and registration", []any{v.Year, v.FirstRegistration}, []any{2018, ""})
}

func TestAnAnswerSaysWhatItReplaces(t *testing.T) {
	s := oneShop(t)
	id := s.take("Fiat Panda 1.2 2018", car{}).Vehicle.ID
	s.change(id, car{Fuel: vehicle.LPG})
	wantWarning(t, must(s.Answer(t.Context(), italy, id, "lounge"))(t), "another fuel")
}

func TestAVanThatWaitsIsAVan(t *testing.T) {
	r := newShop(t, sqlstocktest.New(t), starter.Catalog(), intake.Options{}).take("Fiat Ducato 2.3 2018", car{})
	same(t, "outcome", r.Outcome, intake.Waiting)
	same(t, "class", r.Vehicle.Class, vehicle.ClassLCV)
}
