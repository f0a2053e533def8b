package vehicle

import (
	"fmt"
	"strings"

	"github.com/trimline-go/trimline/internal/text/lexicon"
)

// ParseFuel reads a text that is known to be about fuel, such as a cell that
// holds "Gasolio", "TDI" or "Benzina/GPL". It knows the words that [Parse] does,
// and those that mean a fuel only on their own, such as "D" and "gas".
//
// It and its siblings give "" and no error for a text that is empty or a
// placeholder such as "n/a". One that names no value, or is longer than
// [MaxTextBytes], is an [ErrInvalid]. Of several values the more particular
// wins, so "Petrol plug-in hybrid" is a [PlugInHybrid].
func ParseFuel(text string) (Fuel, error) { return defaultParser().ParseFuel(text) }

// ParseTransmission is like [ParseFuel] for a text such as "Schaltgetriebe", "8-Speed A/T" or "M".
func ParseTransmission(text string) (Transmission, error) {
	return defaultParser().ParseTransmission(text)
}

// ParseBody is like [ParseFuel] for a text such as "Kombi". "Berlina" and
// "Limousine" give [Sedan], though sellers say them of hatchbacks too.
func ParseBody(text string) (Body, error) { return defaultParser().ParseBody(text) }

// ParseDrive is like [ParseFuel] for a text such as "Allrad". "2WD" gives no drive and no error.
func ParseDrive(text string) (Drive, error) { return defaultParser().ParseDrive(text) }

// ParseColor is like [ParseFuel] for a paint's name, such as "Tiefschwarz Perleffekt" or "Ruby Flare".
func ParseColor(text string) (Color, error) { return defaultParser().ParseColor(text) }

// ParseCondition is like [ParseFuel] for a text such as "Usato" or "Certified".
func ParseCondition(text string) (Condition, error) { return defaultParser().ParseCondition(text) }

// ParseClass is like [ParseFuel] for a text such as "Autocarro" or "N1".
func ParseClass(text string) (Class, error) { return defaultParser().ParseClass(text) }

// ParseFuel is like the function [ParseFuel], with the parser's words.
func (p *Parser) ParseFuel(text string) (Fuel, error) {
	return parseValue[Fuel](p, lexicon.FuelField, text)
}

// ParseTransmission is like the function [ParseTransmission], with the parser's words.
func (p *Parser) ParseTransmission(text string) (Transmission, error) {
	return parseValue[Transmission](p, lexicon.GearboxField, text)
}

// ParseBody is like the function [ParseBody], with the parser's words.
func (p *Parser) ParseBody(text string) (Body, error) {
	return parseValue[Body](p, lexicon.BodyField, text)
}

// ParseDrive is like the function [ParseDrive], with the parser's words.
func (p *Parser) ParseDrive(text string) (Drive, error) {
	return parseValue[Drive](p, lexicon.DriveField, text)
}

// ParseColor is like the function [ParseColor], with the parser's words.
func (p *Parser) ParseColor(text string) (Color, error) {
	return parseValue[Color](p, lexicon.ColorField, text)
}

// ParseCondition is like the function [ParseCondition], with the parser's words.
func (p *Parser) ParseCondition(text string) (Condition, error) {
	return parseValue[Condition](p, lexicon.ConditionField, text)
}

// ParseClass is like the function [ParseClass], with the parser's words.
func (p *Parser) ParseClass(text string) (Class, error) {
	return parseValue[Class](p, lexicon.ClassField, text)
}

func parseValue[T ~string](p *Parser, field lexicon.Field, text string) (T, error) {
	if len(text) > MaxTextBytes {
		return "", fmt.Errorf("%w: the %s has %d bytes; the limit is %d", ErrInvalid, field, len(text), MaxTextBytes)
	}
	value := p.lexicon.Value(field, strings.TrimSpace(text))
	if !value.Known {
		return "", fmt.Errorf("%w: %.40q is not a known %s", ErrInvalid, text, field)
	}
	return T(value.Name), nil
}
