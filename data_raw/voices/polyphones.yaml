# Common Mandarin characters with several readings, for where no dictionary word settles which. Model-written.
# A rule is [how the text before ends, how the text after starts, reading], within one clause. The first that fits wins.
# Where none fits, the reading is `otherwise`, which is nearly always right, or a `guess`, which is listed as a doubt.
得:
  otherwise: de5
  rules:
    - ["", "[了到过]|[一两三四五六七八九十]*[分奖票]", de2]
    - ["(^|[我你您他她它们咱就还都也可总先必人]|非|今天|明天|周.)", ".", dei3]
地:
  otherwise: di4
  rules:
    - ["[在到扫拖落倒满一块片的当本两]", "", di4]
    - ["..", ".", de5]
长:
  guess: chang2
  rules:
    - ["[很太多更最不么较挺真越拉变加延样还稍常够别略条段个句首张根]", "(?![大高出])", chang2]
    - ["", "[了得出大高满着在]", zhang3]
    - ["[米里]", "", chang2]
    - ["", "[的一度短时句音距途期]", chang2]
只:
  otherwise: zhi3
  rules:
    - ["([一两三四五六七八九十百千几每哪半]|[这那]|多少)", "(?![是有能会要不])", zhi1]
还:
  otherwise: hai2
  rules:
    - ["", "给|钱|书|了|回去|回来|$", huan2]
行:
  guess: xing2
  rules:
    - ["([一两三四五六七八九十几每哪]|[这那])", "", hang2]
    - ["(^|[就不也都还才可真能])", "", xing2]
    - ["", "[吗吧不]", xing2]
干:
  guess: gan4
  rules:
    - ["[很太晒擦吹烘晾变又不没发点烤口]", "(?![活什吗嘛])", gan1]
    - ["", "[活什吗嘛啥完得]", gan4]
调:
  guess: diao4
  rules:
    - ["", "[到高低成得大小一暗亮好慢快]", tiao2]
    - ["[个的跑走]", "", diao4]
种:
  guess: zhong3
  rules:
    - ["([一两三四五六七八九十几这那哪每各某]|多少?)", "", zhong3]
    - ["", "[了的在花树菜点些一下过]", zhong4]
教:
  guess: jiao1
  rules:
    - ["", "[我你他她教一得书课过的]", jiao1]
重:
  guess: zhong4
  rules:
    - ["[很太多更最不么较挺真越点样常斤克吨]", "", zhong4]
    - ["", "[来做写说考启试发选装排]", chong2]
    - ["", "[的了一]", zhong4]
数:
  guess: shu4
  rules:
    - ["", "[一到了着数得完]", shu3]
    - ["([个的]|位)", "", shu4]
觉:
  guess: jiao4
  rules:
    - ["(睡.?.?|[一个午])", "", jiao4]
曾:
  guess: ceng2
  rules:
    - ["", "先生|女士|小姐|老师|医生|经理|教授|太太|阿姨|师傅|总|家", zeng1]
    - ["[老小姓]", "", zeng1]
    - ["[我你他她们也都不未]", "", ceng2]
单:
  otherwise: dan1
  rules:
    - ["", "先生|女士|小姐|老师|医生|经理|教授", shan4]
解:
  otherwise: jie3
  rules:
    - ["", "先生|女士|小姐|老师|医生|经理|教授", xie4]
仇:
  otherwise: chou2
  rules:
    - ["", "先生|女士|小姐|老师|医生|经理|教授", qiu2]
弹:
  guess: tan2
  rules:
    - ["", "[了一得过着首钢吉琴个起]", tan2]
背:
  guess: bei4
  rules:
    - ["", "[一出下完诗课单熟哪]|[了过]?[首遍段]", bei4]
    - ["", "[着起]", bei1]
    - ["[的后腰]", "", bei4]
倒:
  guess: dao3
  rules:
    - ["", "[是也还不]|[一了]?[杯点些碗]|[水茶进入掉]|垃圾|着", dao4]
    - ["[摔跌吹撞推碰打病绊]", "", dao3]
空:
  guess: kong1
  rules:
    - ["(有|没|抽)", "(?![的位房座])", kong4]
    - ["", "[的了着房瓶盒箱]", kong1]
量:
  guess: liang4
  rules:
    - ["", "[一了过]|[体血身尺]", liang2]
    - ["[的]", "", liang4]
盛:
  guess: sheng4
  rules:
    - ["", "[一了碗点饭汤满]", cheng2]
系:
  guess: xi4
  rules:
    - ["", "[好上着紧鞋]|安全带|领带", ji4]
    - ["", "办公室|主任|里", xi4]
假:
  otherwise: jia3
  rules:
    - ["([请放休个天的]|[请放休]了)", "(?!的)", jia4]
转:
  otherwise: zhuan3
  rules:
    - ["", "[了]?[一两三几]?圈|[得个]", zhuan4]
