package engine

import "github.com/trimline-go/trimline/internal/text/read"

// Feature is one thing that a comparison of a text with a trim can find.
// "Unstated" means that the trim has it and the text is silent.
type Feature uint8

const (
	// Years.

	yearInside Feature = iota
	yearOneAfter
	yearTwoAfter
	yearOneBefore
	yearTwoBefore
	yearFar
	yearFurther // for each year past three
	yearUnknown
	yearMissedSparse // one or two years out, in a model whose years are only those seen
	generationSame
	generationOther

	// Energy.

	fuelSame
	fuelOther
	fuelUnknown
	dieselUnstated     // the text has a badge without its d
	dieselUnstatedSize // the text has an engine and no word for its fuel
	electricUnstated
	assistSame
	assistNear // two kinds of hybrid
	assistOther
	hybridMissing
	mildMissing
	gasMissing // a petrol engine, which may have been converted
	mildUnstated
	hybridUnstated
	hybridUnnamed // a hybrid by its column alone
	plugInUnstated
	gasUnstated

	// Gearbox and drive.

	gearboxSame
	gearboxOther
	gearboxUnknown
	gearsSame
	gearsOther
	automaticUnstated
	driveSame
	driveOther
	allWheelMissing  // other trims of the model say that they have it
	allWheelUnlisted // though none with this engine does
	allWheelForeign  // nor does any other
	driveUnknown
	allWheelUnstated

	// Body.

	bodySame
	bodyListed // the same by a column alone
	bodyNear   // words that sellers swap, such as saloon and hatchback
	bodyOther
	bodyMissing   // other trims of the model say that they have it, or a column says otherwise
	bodyForeign   // no trim of the model says so
	estateForeign // as British adverts call any tall car
	bodyUnknown
	bodyUnstated
	sedanUnstated
	convertibleUnstated // though its two doors are
	doorsSame
	doorsNear
	doorsOther
	doorsUnlikely // the trim's body has another number
	doorsUnknown
	seatsSame
	seatsOther
	seatsUnstated

	// Engine.

	sizeSame
	sizeRenamed // the cc fit, but the trim is sold under another size
	sizeNear
	sizeOther
	sizeUnknown
	powerSame
	powerNear // within 3%
	powerOff  // within 7%
	powerOther
	powerGuessOther  // one side's figure had no unit
	powerHybridOther // one side may give the engine alone
	powerUnknown
	numberUnusual // a bare number fits only as kW or as a battery
	batterySame
	batteryOther
	badgeSame
	badgeOther
	badgeUnknown
	badgePowerSame // the trim has no badge, but the power that it stands for
	badgePowerOther
	engineWordSame
	engineWordMissing
	engineWordOther // the trim has another instead
	engineWordUnstated
	boostMissing
	boostUnstated // a turbo or a supercharger

	// Words. A word is missing when other trims of the model have it, and foreign when none does.

	variantSame
	variantMissing
	variantForeign
	modelForeign // and it is a part of a model's name, as Allspace is
	variantUnstated
	modelUnstated // and it is a part of a model's name
	styleSame
	styleMissing
	styleForeign
	styleUnstated
	finishSame
	finishSameRare // few of the model's trims have a finish
	finishOther
	finishForeign
	finishExtra // the trim's finish is only a part of the text's
	finishExtraForeign
	finishMissing // the trim has no finish, though most of the model's do
	finishUnknown // nor do most of the model's
	finishLonger  // the text's finish is only a part of the trim's
	finishUnstated
	submodelUnstated
	minorSame
	minorMissing
	minorForeign
	minorLonger
	minorUnstated
	wordSame // a word that the lexicon lacks
	wordMissing
	wordForeign
	wordLonger
	wordUnstated
	looseMissing // the word comes among sales talk

	// Silence. Each marked thing that a trim has and the text omits counts for more, the more else the text says.

	silenceFull

	// The market. Each is the log of a share among the cars that such a text is about.

	marketFinish
	marketFuel
	marketAssist
	marketGearbox
	marketOnlyGearbox // the engine comes with no other
	marketDrive
	marketBody
	marketPower
	engineCrowd // the log of how many cars divide that power's share

	// Presence.

	bias
	misfitYear // what the first car's conflicts and near misses weigh, by their fields
	misfitEngine
	misfitBuild
	misfitWords
	misfitYearSparse // in a model whose years are only those seen
	foreignVariant   // the text has what no trim of the model has
	foreignBuild
	foreignWord
	foreignEngine      // the first car's engine has another name: TCe and SCe
	foreignSparse      // in a catalogue with gaps
	finishLacking      // the first car has no finish, though the text and most trims do
	finishContradicted // it has another
	finishReplaced     // it has one, and the text an unknown word instead
	finishAgrees
	omittedWords // the first car has what the text does not mention
	omittedFinish
	omittedBuild
	sparseModel
	givesNoEngine
	givesNoModel // and the catalogue has several: that one of them sells best is no reason to be sure

	// The values of a fact: one set for the fuel, one for the rest of the build, and one for the power.

	fuelByMarket
	fuelByTrims
	fuelByPresence
	fuelBySparse
	fuelByLack
	fuelByIgnorance
	fuelByNumber
	fuelByRarity
	buildByMarket
	buildByTrims
	buildByPresence
	buildBySparse
	buildByLack
	buildByIgnorance
	buildByNumber
	buildByRarity
	powerByMarket
	powerByTrims
	powerByPresence
	powerBySparse
	powerByLack
	powerByIgnorance
	powerByNumber
	powerByRarity

	// Features is how many features there are.
	Features = int(iota)
)

// The runs of features that are fitted together.
const (
	// FirstOfMarket ends those that compare the text with a trim.
	FirstOfMarket = marketFinish
	// FirstOfPresence ends those that rank a trim.
	FirstOfPresence = bias
	FirstOfValues   = fuelByMarket
)

// What a feature is believed to count for before any case is seen, in log odds. The
// fit starts there and is drawn back there, so that one which few cases show stays sensible.
const (
	rulesOut = -9
	gravely  = -6
	heavily  = -4
	clearly  = -2.5
	somewhat = -1
	favours  = 1.5
	tells    = 3
)

// features gives each feature its name in the weights file, its prior, and the part of an explanation that it stands for.
var features = [Features]struct {
	name    string
	prior   float64
	field   read.Field
	verdict Verdict
}{
	yearInside:          {"yearInside", 0, read.Year, Exact},
	yearOneAfter:        {"yearOneAfter", clearly, read.Year, Partial},
	yearTwoAfter:        {"yearTwoAfter", gravely, read.Year, Partial},
	yearOneBefore:       {"yearOneBefore", clearly, read.Year, Partial},
	yearTwoBefore:       {"yearTwoBefore", gravely, read.Year, Partial},
	yearFar:             {"yearFar", rulesOut, read.Year, Conflict},
	yearFurther:         {"yearFurther", somewhat, read.Year, Conflict},
	yearUnknown:         {"yearUnknown", somewhat, read.Year, Unknown},
	yearMissedSparse:    {"yearMissedSparse", tells, read.Year, Silent},
	generationSame:      {"generationSame", favours, read.Generation, Exact},
	generationOther:     {"generationOther", clearly, read.Generation, Conflict},
	fuelSame:            {"fuelSame", 0, read.Fuel, Exact},
	fuelOther:           {"fuelOther", rulesOut, read.Fuel, Conflict},
	fuelUnknown:         {"fuelUnknown", somewhat, read.Fuel, Unknown},
	dieselUnstated:      {"dieselUnstated", heavily, read.Fuel, Unstated},
	dieselUnstatedSize:  {"dieselUnstatedSize", somewhat, read.Fuel, Unstated},
	electricUnstated:    {"electricUnstated", somewhat, read.Fuel, Unstated},
	assistSame:          {"assistSame", 0, read.Fuel, Exact},
	assistNear:          {"assistNear", somewhat, read.Fuel, Partial},
	assistOther:         {"assistOther", rulesOut, read.Fuel, Conflict},
	hybridMissing:       {"hybridMissing", gravely, read.Fuel, Conflict},
	mildMissing:         {"mildMissing", clearly, read.Fuel, Partial},
	gasMissing:          {"gasMissing", heavily, read.Fuel, Partial},
	mildUnstated:        {"mildUnstated", somewhat, read.Fuel, Unstated},
	hybridUnstated:      {"hybridUnstated", somewhat, read.Fuel, Unstated},
	hybridUnnamed:       {"hybridUnnamed", somewhat, read.Fuel, Unstated},
	plugInUnstated:      {"plugInUnstated", clearly, read.Fuel, Unstated},
	gasUnstated:         {"gasUnstated", clearly, read.Fuel, Unstated},
	gearboxSame:         {"gearboxSame", 0, read.Gearbox, Exact},
	gearboxOther:        {"gearboxOther", rulesOut, read.Gearbox, Conflict},
	gearboxUnknown:      {"gearboxUnknown", clearly, read.Gearbox, Unknown},
	gearsSame:           {"gearsSame", favours, read.Gearbox, Silent},
	gearsOther:          {"gearsOther", clearly, read.Gearbox, Partial},
	automaticUnstated:   {"automaticUnstated", 0, read.Gearbox, Unstated},
	driveSame:           {"driveSame", 0, read.Drive, Exact},
	driveOther:          {"driveOther", rulesOut, read.Drive, Conflict},
	allWheelMissing:     {"allWheelMissing", gravely, read.Drive, Conflict},
	allWheelUnlisted:    {"allWheelUnlisted", heavily, read.Drive, Conflict},
	allWheelForeign:     {"allWheelForeign", 0, read.Drive, Unknown},
	driveUnknown:        {"driveUnknown", 0, read.Drive, Unknown},
	allWheelUnstated:    {"allWheelUnstated", clearly, read.Drive, Unstated},
	bodySame:            {"bodySame", 0, read.Body, Exact},
	bodyListed:          {"bodyListed", somewhat, read.Body, Exact},
	bodyNear:            {"bodyNear", somewhat, read.Body, Partial},
	bodyOther:           {"bodyOther", gravely, read.Body, Conflict},
	bodyMissing:         {"bodyMissing", gravely, read.Body, Conflict},
	bodyForeign:         {"bodyForeign", somewhat, read.Body, Unknown},
	estateForeign:       {"estateForeign", somewhat, read.Body, Unknown},
	bodyUnknown:         {"bodyUnknown", 0, read.Body, Unknown},
	bodyUnstated:        {"bodyUnstated", clearly, read.Body, Unstated},
	sedanUnstated:       {"sedanUnstated", somewhat, read.Body, Unstated},
	convertibleUnstated: {"convertibleUnstated", somewhat, read.Body, Unstated},
	doorsSame:           {"doorsSame", favours, read.Doors, Exact},
	doorsNear:           {"doorsNear", clearly, read.Doors, Partial},
	doorsOther:          {"doorsOther", gravely, read.Doors, Conflict},
	doorsUnlikely:       {"doorsUnlikely", heavily, read.Doors, Conflict},
	doorsUnknown:        {"doorsUnknown", somewhat, read.Doors, Unknown},
	seatsSame:           {"seatsSame", favours, read.Seats, Exact},
	seatsOther:          {"seatsOther", heavily, read.Seats, Conflict},
	seatsUnstated:       {"seatsUnstated", somewhat, read.Seats, Unstated},
	sizeSame:            {"sizeSame", 0, read.Size, Exact},
	sizeRenamed:         {"sizeRenamed", heavily, read.Size, Partial},
	sizeNear:            {"sizeNear", heavily, read.Size, Partial},
	sizeOther:           {"sizeOther", rulesOut, read.Size, Conflict},
	sizeUnknown:         {"sizeUnknown", somewhat, read.Size, Unknown},
	powerSame:           {"powerSame", 0, read.Power, Exact},
	powerNear:           {"powerNear", somewhat, read.Power, Exact},
	powerOff:            {"powerOff", heavily, read.Power, Partial},
	powerOther:          {"powerOther", rulesOut, read.Power, Conflict},
	powerGuessOther:     {"powerGuessOther", gravely, read.Power, Conflict},
	powerHybridOther:    {"powerHybridOther", heavily, read.Power, Partial},
	powerUnknown:        {"powerUnknown", somewhat, read.Power, Unknown},
	numberUnusual:       {"numberUnusual", somewhat, read.Power, Silent},
	batterySame:         {"batterySame", favours, read.Power, Exact},
	batteryOther:        {"batteryOther", heavily, read.Power, Conflict},
	badgeSame:           {"badgeSame", favours, read.Badge, Exact},
	badgeOther:          {"badgeOther", rulesOut, read.Badge, Conflict},
	badgeUnknown:        {"badgeUnknown", somewhat, read.Badge, Unknown},
	badgePowerSame:      {"badgePowerSame", favours, read.Badge, Exact},
	badgePowerOther:     {"badgePowerOther", gravely, read.Badge, Conflict},
	engineWordSame:      {"engineWordSame", favours, read.Badge, Exact},
	engineWordMissing:   {"engineWordMissing", somewhat, read.Badge, Unknown},
	engineWordOther:     {"engineWordOther", somewhat, read.Badge, Unknown},
	engineWordUnstated:  {"engineWordUnstated", 0, read.Badge, Silent},
	boostMissing:        {"boostMissing", somewhat, read.Badge, Unknown},
	boostUnstated:       {"boostUnstated", somewhat, read.Badge, Unstated},
	variantSame:         {"variantSame", favours, read.Variant, Exact},
	variantMissing:      {"variantMissing", gravely, read.Variant, Conflict},
	variantForeign:      {"variantForeign", 0, read.Variant, Conflict},
	modelForeign:        {"modelForeign", 0, read.Variant, Conflict},
	variantUnstated:     {"variantUnstated", heavily, read.Variant, Unstated},
	modelUnstated:       {"modelUnstated", clearly, read.Variant, Unstated},
	styleSame:           {"styleSame", favours, read.Variant, Exact},
	styleMissing:        {"styleMissing", heavily, read.Variant, Conflict},
	styleForeign:        {"styleForeign", 0, read.Variant, Unknown},
	styleUnstated:       {"styleUnstated", somewhat, read.Variant, Unstated},
	finishSame:          {"finishSame", tells, read.Finish, Exact},
	finishSameRare:      {"finishSameRare", somewhat, read.Finish, Silent},
	finishOther:         {"finishOther", gravely, read.Finish, Conflict},
	finishForeign:       {"finishForeign", heavily, read.Finish, Conflict},
	finishExtra:         {"finishExtra", clearly, read.Finish, Partial},
	finishExtraForeign:  {"finishExtraForeign", 0, read.Finish, Partial},
	finishMissing:       {"finishMissing", clearly, read.Finish, Unknown},
	finishUnknown:       {"finishUnknown", 0, read.Finish, Unknown},
	finishLonger:        {"finishLonger", heavily, read.Finish, Partial},
	finishUnstated:      {"finishUnstated", somewhat, read.Finish, Unstated},
	submodelUnstated:    {"submodelUnstated", clearly, read.Finish, Unstated},
	minorSame:           {"minorSame", favours, read.Finish, Exact},
	minorMissing:        {"minorMissing", clearly, read.Finish, Partial},
	minorForeign:        {"minorForeign", 0, read.Finish, Silent},
	minorLonger:         {"minorLonger", heavily, read.Finish, Partial},
	minorUnstated:       {"minorUnstated", 0, read.Finish, Silent},
	wordSame:            {"wordSame", tells, read.Finish, Exact},
	wordMissing:         {"wordMissing", somewhat, read.Finish, Silent},
	wordForeign:         {"wordForeign", 0, read.Finish, Silent},
	wordLonger:          {"wordLonger", clearly, read.Finish, Partial},
	wordUnstated:        {"wordUnstated", somewhat, read.Finish, Silent},
	looseMissing:        {"looseMissing", somewhat, read.Finish, Silent},

	silenceFull:        {name: "silenceFull", prior: somewhat},
	marketFinish:       {name: "marketFinish", prior: 0.5},
	marketFuel:         {name: "marketFuel", prior: 1},
	marketAssist:       {name: "marketAssist", prior: 1},
	marketGearbox:      {name: "marketGearbox", prior: 1},
	marketOnlyGearbox:  {name: "marketOnlyGearbox", prior: 0.5},
	marketDrive:        {name: "marketDrive", prior: 1},
	marketBody:         {name: "marketBody", prior: 0.5},
	marketPower:        {name: "marketPower", prior: 1},
	engineCrowd:        {name: "engineCrowd", prior: -0.5},
	bias:               {name: "bias", prior: 4},
	misfitYear:         {name: "misfitYear", prior: -2},
	misfitEngine:       {name: "misfitEngine", prior: -3},
	misfitBuild:        {name: "misfitBuild", prior: -3},
	misfitWords:        {name: "misfitWords", prior: -3},
	misfitYearSparse:   {name: "misfitYearSparse", prior: 1},
	foreignVariant:     {name: "foreignVariant", prior: -2},
	foreignBuild:       {name: "foreignBuild", prior: -1},
	foreignWord:        {name: "foreignWord", prior: -0.5},
	foreignEngine:      {name: "foreignEngine", prior: -1.5},
	foreignSparse:      {name: "foreignSparse", prior: -2},
	finishLacking:      {name: "finishLacking", prior: -2},
	finishContradicted: {name: "finishContradicted", prior: -2.5},
	finishReplaced:     {name: "finishReplaced", prior: -1},
	finishAgrees:       {name: "finishAgrees", prior: 0.5},
	omittedWords:       {name: "omittedWords", prior: -1.5},
	omittedFinish:      {name: "omittedFinish", prior: -1.5},
	omittedBuild:       {name: "omittedBuild", prior: -1.5},
	sparseModel:        {name: "sparseModel", prior: -1},
	givesNoEngine:      {name: "givesNoEngine", prior: -1},
	givesNoModel:       {name: "givesNoModel", prior: -4},
	fuelByMarket:       {name: "fuelByMarket", prior: 0.8},
	fuelByTrims:        {name: "fuelByTrims", prior: 0.1},
	fuelByPresence:     {name: "fuelByPresence", prior: 0.2},
	fuelBySparse:       {name: "fuelBySparse", prior: 0},
	fuelByLack:         {name: "fuelByLack", prior: -1},
	fuelByIgnorance:    {name: "fuelByIgnorance", prior: -2},
	fuelByNumber:       {name: "fuelByNumber", prior: 0},
	fuelByRarity:       {name: "fuelByRarity", prior: 0},
	buildByMarket:      {name: "buildByMarket", prior: 0.8},
	buildByTrims:       {name: "buildByTrims", prior: 0.1},
	buildByPresence:    {name: "buildByPresence", prior: 0.2},
	buildBySparse:      {name: "buildBySparse", prior: 0},
	buildByLack:        {name: "buildByLack", prior: -1},
	buildByIgnorance:   {name: "buildByIgnorance", prior: -2},
	buildByNumber:      {name: "buildByNumber", prior: 0},
	buildByRarity:      {name: "buildByRarity", prior: 0},
	powerByMarket:      {name: "powerByMarket", prior: 0.6},
	powerByTrims:       {name: "powerByTrims", prior: 0.2},
	powerByPresence:    {name: "powerByPresence", prior: 0.2},
	powerBySparse:      {name: "powerBySparse", prior: 0},
	powerByLack:        {name: "powerByLack", prior: -1},
	powerByIgnorance:   {name: "powerByIgnorance", prior: -2},
	powerByNumber:      {name: "powerByNumber", prior: 3},
	powerByRarity:      {name: "powerByRarity", prior: 0},
}

// String returns the feature's name.
func (f Feature) String() string { return features[f].name }

// IsJudgedBySites reports whether adverts can tell what a feature counts for, as they give the true fuel, gearbox and power.
func (f Feature) IsJudgedBySites() bool {
	about := &features[f]
	switch {
	case f >= FirstOfMarket:
		return f < FirstOfPresence && f != marketFinish
	case about.field == read.Fuel, about.field == read.Gearbox:
		return about.verdict == Unstated || f == gearsSame || f == gearsOther
	}
	return about.field == read.Badge && about.verdict != Conflict
}
