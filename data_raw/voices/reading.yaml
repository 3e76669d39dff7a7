# How written forms are read, by the voices, the words check and the scorer alike.

# Unicode scripts by language. Latin letters are allowed everywhere, and a language not listed is not checked.
scripts:
  Latin: [af, ca, cs, cy, da, de, en, es, et, eu, fi, fr, hr, hu, id, is, it, lt, lv, ms, nl, "no", pl, pt, ro, sk, sl,
    sq, sv, sw, tr, vi]
  Han: [zh]
  Devanagari: [hi, mr, ne]
  Bengali: [bn]
  Tamil: [ta]
  Telugu: [te]
  Gujarati: [gu]
  Kannada: [kn]
  Malayalam: [ml]
  Gurmukhi: [pa]
  Arabic: [ar, fa, ur]
  Cyrillic: [bg, ru, sr, uk]
  Greek: [el]

# numbers: the num2words language; without it, digits are left to the engine.
# money: one unit, many units, one hundredth, many hundredths.  units: one, many.  time: with minutes, on the hour.
# unsure: signs whose reading is a guess.  agrees: the word for 1 changes with its noun.
languages:
  en:
    numbers: en
    point: point
    minus: [minus, negative]
    range: to
    and: and
    time: ["{hour} {minute}", "{hour} o'clock"]
    money:
      $: [one dollar, dollars, one cent, cents]
      €: [one euro, euros, one cent, cents]
      £: [one pound, pounds, one penny, pence]
      ¥: [one yen, yen]
      ₹: [one rupee, rupees, one paisa, paise]
    units:
      °C: [degree Celsius, degrees Celsius]
      °F: [degree Fahrenheit, degrees Fahrenheit]
      ℃: [degree Celsius, degrees Celsius]
      °: [degree, degrees]
      ¢: [cent, cents]
      "%": [percent, percent]
      km/h: [kilometer per hour, kilometers per hour]
      mph: [mile per hour, miles per hour]
      km: [kilometer, kilometers]
      cm: [centimeter, centimeters]
      mm: [millimeter, millimeters]
      kg: [kilogram, kilograms]
      mg: [milligram, milligrams]
      ml: [milliliter, milliliters]
      lb: [pound, pounds]
      lbs: [pound, pounds]
      oz: [ounce, ounces]
      ft: [foot, feet]
      GB: [gigabyte, gigabytes]
      MB: [megabyte, megabytes]
      TB: [terabyte, terabytes]
      kWh: [kilowatt hour, kilowatt hours]
      kW: [kilowatt, kilowatts]
      Hz: [hertz, hertz]
      kHz: [kilohertz, kilohertz]
      dB: [decibel, decibels]
      min: [minute, minutes]
      mins: [minute, minutes]
      hr: [hour, hours]
      hrs: [hour, hours]
      ms: [millisecond, milliseconds]
      tsp: [teaspoon, teaspoons]
      tbsp: [tablespoon, tablespoons]
      g: [gram, grams]
      m: [meter, meters]
      l: [liter, liters]
      h: [hour, hours]
    unsure: [m, l, ¥]
    also_money: {¥: yuan}
    scales: {thousand: thousand, million: million, billion: billion, trillion: trillion, k: thousand, K: thousand,
      m: million, M: million, mn: million, B: billion, bn: billion, tn: trillion}
    symbols: {"&": and, +: plus, "=": equals, "@": at, "%": percent, /: slash, ×: times, ÷: divided by, <: less than,
      ">": greater than, ^: to the power of, "#": hash, π: pi, ±: plus or minus, ²: squared, ³: cubed, ½: one half,
      ¼: one quarter, ¾: three quarters, $: dollars, €: euros, £: pounds, °: degrees}
    abbreviations: {Mr.: Mister, Mrs.: Missus, Ms.: Miz, Prof.: Professor, Mt.: Mount, vs.: versus, Capt.: Captain,
      Sgt.: Sergeant, Lt.: Lieutenant, Rev.: Reverend, e.g.: for example, i.e.: that is, approx.: approximately,
      Jr.: Junior, Sr.: Senior, Ave.: Avenue, Rd.: Road, Blvd.: Boulevard, Apt.: Apartment, Dept.: Department,
      Inc.: Incorporated, Ltd.: Limited, Corp.: Corporation, Co.: Company, etc.: et cetera}
    # The full stop of these may end a sentence too.
    sentence_enders: [Junior, Senior, Avenue, Road, Boulevard, Street, Drive, Incorporated, Limited, Corporation, Company,
      et cetera]
    sentence_openers: [A, After, And, At, But, Go, He, I, If, In, It, Please, She, So, That, The, Then, There, They, This,
      Turn, We, What, When, You]
    titles_or_streets: {St: [Saint, Street], Dr: [Doctor, Drive]}
    months: [January, February, March, April, May, June, July, August, September, October, November, December]
    days: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
    short_months: {Jan: January, Feb: February, Mar: March, Apr: April, Jun: June, Jul: July, Aug: August, Sep: September,
      Sept: September, Oct: October, Nov: November, Dec: December}
    short_days: {Mon: Monday, Tue: Tuesday, Tues: Tuesday, Wed: Wednesday, Thu: Thursday, Thurs: Thursday, Fri: Friday,
      Sat: Saturday, Sun: Sunday}
    # The words that tell what the digits or the letters after them are.
    before_codes: [call, dial, code, PIN, zip, ID, extension, flight, room, phone, order number, phone number,
      account number, reference number, serial number, tracking number, card number, booking number, ticket number,
      flight number, room number, my number, your number]
    before_dates: ["on", by, until, from, since, due, before, after, for]
    before_years: [in, since, by, from, until, till, of, year, before, after, around, early, late, mid, between, during,
      spring, summer, autumn, fall, winter]
    before_roman_numbers: [War, Chapter, Part, Act, Scene, Volume, Book, Section, Article, Phase, Type, Class, Grade, Stage,
      Level, Title, Episode, Bowl, Mark, Vatican, Apollo]
    before_roman_ranks: [Alexander, Benedict, Catherine, Charles, Edward, Elizabeth, Frederick, George, Henry, James, John,
      Leo, Louis, Mary, Napoleon, Nicholas, Paul, Peter, Philip, Pius, Ramses, Richard, Wilhelm, William]
    # In capitals, the first are letters even in a shouted sentence, and the second may be either.
    initialisms: [AI, ATM, CEO, CIA, EU, FBI, ID, OK, UK, UN, USA, USB]
    words_or_letters: [IT, US, WHO]
    # Words with two sounds, which eSpeak does not always tell apart. A rule is [the words before, the words after, IPA],
    # and the first that fits wins. With no IPA, eSpeak is right there. Where no rule fits, its choice is a guess.
    homographs:
      read:
        - ["^|to|please|can|could|will|would|should|must|let's|don't|didn't|can't|now|\\w+'ll", "", ""]
        - ["(can|could|will|would|do|did) (I|you|we)|have|has|had|\\w+'ve|was|were|been|be", "", ""]
      lead: [["^|to|will|would|can|could|should|may|might", "", ""], ["", "singer|role|actor|guitar|time", liːd]]
      tear: [["to|will|would|might|don't", "", ""]]
      tears: [["in|into|to|of|happy|my|your|his|her|their|no", "", ""]]
      bass: [[double, "", ""], ["", "guitar|drum|line|player|clef", beɪs]]
      sow: [["to|will", "", ""]]
      wind: [["the|a", "", ""], ["", "it|them|up|down|the|my|your", waɪnd], ["", "", ""]]
      wound: [["I|he|she|we|they|had|has|have|was", "", waʊnd], ["", "", ""]]
      close: [["^|please|to|and|then", "it|them|the|a|an|my|your|this|that", kloʊz], ["", "", ""]]
      bow: []
      bows: []
      dove: []
  es:
    numbers: es
    decimal_comma: true
    agrees: true
    date: "{day} de {month} de {year}"
    months: [enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre, octubre, noviembre, diciembre]
    point: coma
    minus: [menos]
    range: a
    and: con
    time: ["{hour} y {minute}", "{hour} en punto"]
    money:
      $: [un dólar, dólares, un centavo, centavos]
      €: [un euro, euros, un céntimo, céntimos]
      £: [una libra, libras, un penique, peniques]
    units: {"%": [por ciento, por ciento], °C: [grado, grados], km: [kilómetro, kilómetros], kg: [kilo, kilos]}
    symbols: {"&": "y", +: más, "=": igual a, /: barra, "@": arroba, °: grados}
    abbreviations: {Sr.: señor, Sra.: señora, Dr.: doctor, Dra.: doctora}
  fr:
    numbers: fr
    decimal_comma: true
    agrees: true
    date: "{day} {month} {year}"
    months: [janvier, février, mars, avril, mai, juin, juillet, août, septembre, octobre, novembre, décembre]
    first_day: premier
    point: virgule
    minus: [moins]
    range: à
    and: et
    time: ["{hour} heures {minute}", "{hour} heures"]
    one_o_clock: une
    money:
      $: [un dollar, dollars, un cent, cents]
      €: [un euro, euros, un centime, centimes]
      £: [une livre, livres, un penny, pence]
    units: {"%": [pour cent, pour cent], °C: [degré, degrés], km: [kilomètre, kilomètres], kg: [kilo, kilos]}
    symbols: {"&": et, +: plus, "=": égale, /: slash, "@": arobase, °: degrés}
    abbreviations: {M.: monsieur, Dr.: docteur}
  it:
    numbers: it
    decimal_comma: true
    agrees: true
    date: "{day} {month} {year}"
    months: [gennaio, febbraio, marzo, aprile, maggio, giugno, luglio, agosto, settembre, ottobre, novembre, dicembre]
    first_day: primo
    point: virgola
    minus: [meno]
    range: a
    and: e
    time: ["{hour} e {minute}", "{hour}"]
    money:
      $: [un dollaro, dollari, un centesimo, centesimi]
      €: [un euro, euro, un centesimo, centesimi]
      £: [una sterlina, sterline, un penny, pence]
    units: {"%": [per cento, per cento], °C: [grado, gradi], km: [chilometro, chilometri], kg: [chilo, chili]}
    symbols: {"&": e, +: più, "=": uguale a, /: barra, "@": chiocciola, °: gradi}
    abbreviations: {Sig.: signor, Dott.: dottor}
  pt:
    numbers: pt_BR
    decimal_comma: true
    agrees: true
    date: "{day} de {month} de {year}"
    months: [janeiro, fevereiro, março, abril, maio, junho, julho, agosto, setembro, outubro, novembro, dezembro]
    first_day: primeiro
    point: vírgula
    minus: [menos]
    range: a
    and: e
    time: ["{hour} e {minute}", "{hour} horas"]
    money:
      R$: [um real, reais, um centavo, centavos]
      $: [um dólar, dólares, um centavo, centavos]
      €: [um euro, euros, um centavo, centavos]
    units: {"%": [por cento, por cento], °C: [grau, graus], km: [quilômetro, quilômetros], kg: [quilo, quilos]}
    symbols: {"&": e, +: mais, "=": igual a, /: barra, "@": arroba, °: graus}
    abbreviations: {Sr.: senhor, Sra.: senhora, Dr.: doutor, Dra.: doutora}
  de:
    numbers: de
    decimal_comma: true
    agrees: true
    date: "{day} {month} {year}"
    months: [Januar, Februar, März, April, Mai, Juni, Juli, August, September, Oktober, November, Dezember]
    ordinal_days: {am: "n", im: "n", vom: "n", zum: "n", dem: "n", den: "n", des: "n", bis: "n", der: "", die: "", das: ""}
    point: Komma
    minus: [minus]
    range: bis
    and: und
    time: ["{hour} Uhr {minute}", "{hour} Uhr"]
    time_suffix: Uhr
    one_o_clock: ein
    money:
      $: [ein Dollar, Dollar, ein Cent, Cent]
      €: [ein Euro, Euro, ein Cent, Cent]
      £: [ein Pfund, Pfund, ein Penny, Pence]
    units: {"%": [Prozent, Prozent], °C: [Grad, Grad], km: [Kilometer, Kilometer], kg: [Kilo, Kilo]}
    symbols: {"&": und, +: plus, "=": gleich, /: Schrägstrich, "@": at, °: Grad}
    abbreviations: {Dr.: Doktor, Nr.: Nummer, z.B.: zum Beispiel}
  hi:
    point: दशमलव
    minus: [माइनस]
    range: से
    and: और
    time: ["{hour} बजकर {minute} मिनट", "{hour} बजे"]
    time_suffix: बजे
    money:
      ₹: [एक रुपया, रुपये, एक पैसा, पैसे]
      $: [एक डॉलर, डॉलर, एक सेंट, सेंट]
    units: {"%": [प्रतिशत, प्रतिशत], °C: [डिग्री, डिग्री]}
    symbols: {"&": और, +: प्लस, "=": बराबर, /: स्लैश, "@": ऐट, °: डिग्री}
  zh:
    point: 点
    percent: 百分之  # It comes before the number.
    money: {¥: 元, $: 美元, €: 欧元, £: 英镑, ₹: 卢比}
    units: {°C: 摄氏度, ℃: 摄氏度, °F: 华氏度, °: 度, km/h: 公里每小时, km: 公里, cm: 厘米, mm: 毫米, kg: 公斤, mg: 毫克,
      ml: 毫升, m²: 平方米, ㎡: 平方米}
    symbols: {"&": 和, +: 加, "=": 等于, "@": at, "%": 百分号, /: 斜杠, ×: 乘, ÷: 除以, <: 小于, ">": 大于, "#": 井号,
      π: 派, ±: 正负, ²: 的平方, ³: 的立方, ¥: 元, $: 美元, €: 欧元, £: 英镑, °: 度}
    # Before these, 2 is read 两.
    measure_words: [个, 位, 只, 本, 张, 件, 次, 天, 周, 年, 点, 块, 元, 岁, 杯, 瓶, 条, 份, 台, 辆, 家, 种, 斤, 米, 倍, 人, 名, 万, 亿,
      千, 小时, 分钟, 秒, 公里, 公斤, 美元, 欧元, 英镑]
