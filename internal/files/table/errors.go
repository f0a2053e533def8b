package table

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/trimline-go/trimline/vehicle"
)

// errRowTooLong ends a decoder's input. Its caller knows the line, and words it with [rowTooLong].
var errRowTooLong = errors.New("row too long")

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: %s", vehicle.ErrInvalid, fmt.Sprintf(format, args...))
}

// damaged words a failure of a decompressor or a parser.
func damaged(err error) error {
	if errors.Is(err, vehicle.ErrInvalid) {
		return err
	}
	return invalid("the file is damaged: %v", err)
}

func tooLarge() error {
	return invalid("the file is larger than the limit of %d MiB, zipped or unzipped", MaxFileBytes>>20)
}

func rowTooLong(line int) error {
	return invalid("line %d: the row is longer than the limit of %d MiB", line, MaxRowBytes>>20)
}

func tooManyRows(line int) error {
	return invalid("line %d: there are more rows than the limit of %d", line, MaxRows)
}

var errTooWide = fmt.Errorf("there are more columns than the limit of %d", MaxColumns)

func tooWide(line int) error {
	return fmt.Errorf("%w: line %d: %w", vehicle.ErrInvalid, line, errTooWide)
}

func tooDeep(line int) error {
	return invalid("line %d: objects or elements are nested deeper than the limit of %d", line, MaxDepth)
}

func checkText(text []byte, line int) error {
	if utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 {
		return nil
	}
	return notUTF8(line)
}

func notUTF8(line int) error {
	return invalid("line %d: the text is not UTF-8; name its encoding with the encoding option, as in --encoding windows-1252", line)
}
