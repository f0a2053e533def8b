package column

import (
	"slices"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// fieldOf places one column, with its cells between bars.
func fieldOf(t *testing.T, header, cells string) Field {
	t.Helper()
	var sample [][]string
	for cell := range strings.SplitSeq(cells, "|") {
		sample = append(sample, []string{cell})
	}
	layout, err := PlaceList([]string{header}, sample, nil, lexicon.Builtin().Value)
	if err != nil {
		t.Fatal(err)
	}
	if len(layout.columns) == 0 {
		return ""
	}
	return layout.columns[0].field
}

func TestListHeaders(t *testing.T) {
	for _, c := range []struct {
		want           Field
		cells, headers string
	}{
		{StockNumber, "A1|A2", "N. Stock|Stock #|StockNum|Stk No|Lot #|Rif. interno|Cod. veicolo|Interne Nr.|Réf.|metadata.stockId|Nº stock|Voorraadnr|Dealer Stock ID"},
		{Make, "Fiat", "vehicle.make|MakeName|Marca veicolo|brand.name|record.core.make|Fahrzeugmarke|Merk|car.make.label"},
		{Model, "Panda", "Mod.|vehicle.model.name|Nom du modèle|Model Group|Descrizione modello|Modelnaam"},
		{Trim, "Lounge", "Series|Vers.|Trim Description|vehicle.derivative|Uitvoering|Model Detail"},
		{Year, "2019", "ModelYear|Yr|Anno mod.|Année du modèle|vehicle.yearOfManufacture|Bouwjaar|Año fabricación|Vehicle Year"},
		{Registered, "25/03/2019", "Immatr.|Data 1ª immatricolazione|Data immatr.|Mese/Anno immatr.|Registration|1st Reg|Date MEC|1ère immat.|Erstzul.|Fecha 1ª matric.|Datum eerste toelating|EZ-Datum"},
		{Plate, "AB-123-CD", "Immatr.|Immat.|Registration|N° immat|Reg. No.|Targa veicolo|Kfz-Kennzeichen|LicensePlateNumber|VRN"},
		{VIN, "1HGCG1655YA010001", "VIN #|N. telaio|Fahrgestell-Nr.|N° de série|Nº bastidor|VIN Code|vehicle.vin|Chassis No.|Fg.-Nr."},
		{Fuel, "BENZ.|Diesel", "Alim.|Aliment.|Tipo carburante|Tipo di alimentazione|Kraftst.|Type de carburant|Combust.|engine|Engine Type|specs.engine.fuelType|Brandstofsoort|Primary Fuel"},
		{Engine, "1.6 TDI", "engine|Engine Type|Motore|vehicle.engine.name"},
		{Gearbox, "Manuale", "Trans|Trasm.|Tipo di cambio|Getr.|Type BV|Transmission Description|vehicleTransmission|Tipo de cambio"},
		{Drive, "4WD|FWD", "Drive Train|Traz.|Transmission|drivetrain.type|Drivetrain Desc"},
		{Body, "Sedan|SUV|Coupe", "Type|BodyStyle|Carrozz.|Vehicle Type|Category|Tipo di carrozzeria|Karosserieart"},
		{Class, "Car|Van|boat", "Type|vehicle_type|Voertuigsoort"},
		{Condition, "New|Used", "Type|New/Used|N/U|Vehicle Type|Cond.|Nuovo/Usato|Tipologia|itemCondition"},
		{CC, "1598", "Cil.|Cilindr.|Cilindrata cc|engineCapacityCC|Engine Displacement (L)|Cylindrée cm3|Hubr."},
		{Cylinders, "4|6", "Cil.|Cyl|EngineCylinderCount|N. cilindri|Aantal cilinders"},
		{KW, "85", "Pot. kW|Potenza max (kW)|Leistung_kW|engine.power.kw|Vermogen kW|Puiss. kW|kW motore"},
		{HP, "115", "Pot. CV|Vermogen (pk)|enginePowerPS|Puissance réelle|Horse Power|Puiss. DIN|Puissance (ch DIN)"},
		{Doors, "5", "Nr. porte|Door Count|Anz. Türen|Nbre de portes|numberOfDoors|Num. puertas"},
		{Seats, "5", "PassengerCapacity|N. posti|Nb places|Anzahl Sitzplätze|Aantal zitplaatsen|Standard Seating"},
		{Mileage, "84.000", "Km attuali|Odometer Reading|KM-Stand|Chilom.|Kilom.|Tellerstand|odometer.value|Current Mileage|Kilométrage réel|Mileage Km"},
		{Price, "8.500", "Prezzo vendita|Prezzo al pubblico|Prz. vend.|Prezzo vendita IVA inclusa|VK-Preis|Prix public TTC|PVP contado|Vraagprijs|listingPrice|pricing.retail|offers.price|Asking|Advertised Price|Precio de venta"},
		{MSRP, "8.500", "MSRP|vehicle_msrp|Prezzo di listino|List Price"},
		{Color, "Red", "Ext Color|ExteriorColorName|color_exterior|Col. esterno|Außenfarbe Bezeichnung|Couleur ext.|colors.exterior"},
		{"interior_color", "Red", "Int. Color|color_interior|Interior Colour|Colore int."},
		{Photos, "https://example.com/1.jpg", "ImageURLs|Photo Url List|image[3].url|media.images|Foto 1|main_photo|URL foto"},
		{Features, "ABS, ESP", "Ausstattung|features[0].value|Standard Equipment|EquipmentCode"},
		{Finish, "Highline", "Ausstattung"},
		{Title, "Fiat Panda 1.2", "name|Marca/Modello|Vehicle Info"},

		// These are about something else.
		{"", "8.500", "Prezzo acquisto|Invoice Price|Cost|EK-Preis|Prix d'achat|Prix HT|Net price|Monthly Price|Old Price|Book Value|Trade Price|Catalogusprijs|Neupreis|finance.price|Price 2|Sold Price|Pr. acq."},
		{"", "60.000", "Warranty Miles|Km garanzia|Km ultimo tagliando|service.mileage|Range km|battery.capacity|Weight"},
		{"", "Kia", "tradeIn.make|partExchange.vehicle.make|Tyre Brand|previous_car.make|cars.17.make|brand.@type|Make ID"},
		{"", "7|5", "Puissance fiscale|CV fiscali|Puiss. fisc.|Photo Count|Model Number|Engine Number|Previous Owners|Gear Count"},
		{"", "1|2|3|4", "Pos."},
		{"", "19|69", "Plate"},
		{"", "Clean|Salvage", "Title"},
		{"", "North|North|North", "Lot|Type|Price Type"},
		{"", "25/03/2019", "Data|Date|Price Date|Data revisione|MOT date|Vervaldatum APK|Last Modified"},
	} {
		for header := range strings.SplitSeq(c.headers, "|") {
			for _, spelt := range []string{header, strings.ToUpper(header)} {
				if got := fieldOf(t, spelt, c.cells); got != c.want {
					t.Errorf("%q above %q is %q, want %q", spelt, c.cells, got, c.want)
				}
			}
		}
	}
}

func TestEveryListNameIsReachable(t *testing.T) {
	for field, names := range Entries(listsText) {
		for _, name := range names {
			if !slices.ContainsFunc(lists().meanings(name), func(m meaning) bool { return string(m.field) == field }) {
				t.Errorf("%q is not read as %s", name, field)
			}
		}
	}
}

func TestFiscalHorsepowerIsNoPower(t *testing.T) {
	for _, c := range []struct {
		maker, first string
		want         bool
	}{{"Marque", "5", false}, {"Marque", "100", true}, {"Marca", "8", true}} {
		layout, err := PlaceList([]string{c.maker, "CV"}, [][]string{{"Fiat", c.first}, {"Porsche", "58"}}, nil, lexicon.Builtin().Value)
		if err != nil || layout.Has(HP) != c.want {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

// A catalogue's ids are made from its cells, so it must not gain columns.
func TestCataloguesKeepToTheirOwnHeaders(t *testing.T) {
	header := []string{"Make", "Model", "Series", "Alim.", "Engine Type"}
	layout, err := Place(header, nil, nil)
	if err != nil || !slices.Equal(layout.UnusedByTrim(), header[2:]) {
		t.Errorf("got %v, %v", layout, err)
	}
}
