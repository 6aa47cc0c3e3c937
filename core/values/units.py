"""The words that may follow a number and say what it counts."""

_SYMBOLS = """
    nm µm μm mm cm dm m km in ft yd mi nmi AU ly pc ′ ″ ha ac acre sqft sqm
    µg μg mg g kg t kt Mt oz lb lbs st ct cwt ml mL cl dl l L hl gal cc bbl
    ns µs μs ms s sec min h hr hrs d wk yr yrs mph kph kn rpm Hz kHz MHz GHz
    W kW MW GW Wh kWh MWh GWh TWh hp bhp PS J kJ MJ cal kcal eV keV MeV GeV V kV mV mA mAh Ah Ω
    kN Nm Pa hPa kPa MPa bar mbar psi atm mmHg dB lm lx mol mmol ppm ppb ‰ ° °C °F ℃ ℉
    kB KB MB GB TB KiB MiB GiB bit kbps Mbps Gbps px dpi pt pts pp bp pcs ea Stk
    人 件 個 台 本 枚 回 歳 名 分 秒 時間 ㎡ ㎞ ㎏ кг г км м см мм л т шт
"""
_WORDS = """
    metre meter kilometre kilometer centimetre mile yard foot feet inch inches hectare acre
    gram kilogram kilo tonne ton pound ounce litre liter gallon knot
    second minute hour day week month year point piece unit byte degree dollar euro percent
"""
UNITS = frozenset([*_SYMBOLS.split(), *_WORDS.split(), *(f"{word}s" for word in _WORDS.split())])
