# How written forms are read aloud. The words check and the scorer also take their words for the point, percent and
# money from here.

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
languages:
  en:
    numbers: en
    point: point
    minus: minus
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
    symbols: {"&": and, +: plus, "=": equals, "@": at, "%": percent, /: slash, ×: times, ÷: divided by, <: less than,
      ">": greater than, ^: to the power of, "#": hash, π: pi, ±: plus or minus, ²: squared, ³: cubed, ½: one half,
      ¼: one quarter, ¾: three quarters, $: dollars, €: euros, £: pounds, °: degrees}
    abbreviations: {Mr.: Mister, Mrs.: Missus, Ms.: Miz, Dr.: Doctor, Prof.: Professor, Mt.: Mount, vs.: versus,
      e.g.: for example, i.e.: that is, approx.: approximately}
    months: [January, February, March, April, May, June, July, August, September, October, November, December]
  es:
    numbers: es
    decimal_comma: true
    point: coma
    minus: menos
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
    point: virgule
    minus: moins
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
    point: virgola
    minus: meno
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
    point: vírgula
    minus: menos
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
    point: Komma
    minus: minus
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
    minus: माइनस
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
