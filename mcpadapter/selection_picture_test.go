package mcpadapter_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/trimline-go/trimline/internal/testkit/picturetest"
	"github.com/trimline-go/trimline/mcpadapter"
	"github.com/trimline-go/trimline/vehicle/picture"
)

const identify = "identify_vehicle_from_image"

func TestIdentifyFromAPicture(t *testing.T) {
	selection := newSelection(t)
	if connect(t, &mcpadapter.Options{Selection: selection}).tools[identify] != nil {
		t.Error("the tool is offered without a scanner")
	}
	selection.Pictures = picture.New(nil)
	c := connect(t, &mcpadapter.Options{Selection: selection})

	const number = "WVWZZZAUZJW012345"
	// The padding takes it past the limit of other tools' arguments.
	sticker := base64.StdEncoding.EncodeToString(append(picturetest.Sticker(t, number).PNG(), make([]byte, 2<<20)...))
	for _, image := range []string{sticker, "data:image/png;base64," + strings.TrimRight(sticker, "=")} {
		var got struct {
			Status  string
			Picture picture.Reading
		}
		result := c.call(identify, `{"image":"`+image+`","description":"1.6 TDI"}`, &got)
		if got.Picture.Hints.VIN != number || got.Status == "no_matches" || !strings.Contains(textOf(result), "Golf") {
			t.Errorf("got %+v and %s", got, textOf(result))
		}
	}

	blank := base64.StdEncoding.EncodeToString(picturetest.NewSheet(t, 8, 8).PNG())
	if text := textOf(c.call(identify, `{"image":"`+blank+`"}`, nil)); !strings.Contains(text, "No match. The picture does not say") {
		t.Errorf("an empty picture gave %s", text)
	}
	for image, want := range map[string]string{"photos/car.jpg": "not opened", "https://cars.example/car.jpg": "not opened", "aGVsbG8=": "not a JPEG"} {
		if f := c.fail(identify, `{"image":"`+image+`"}`, "INVALID_INPUT"); !strings.Contains(f.Message, want) {
			t.Errorf("%s gave %+v", image, f)
		}
	}
}
