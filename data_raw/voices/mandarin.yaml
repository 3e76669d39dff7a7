# Words in which pypinyin, or the rules in voices/mandarin.py, would misread a character that has several readings.
# Only words that jieba keeps whole are listed. The readings of those characters are from CC-CEDICT, by MDBG and its
# contributors (https://cc-cedict.org, CC BY-SA 4.0), and this file is under that licence.
一举两得: yi1 ju3 liang3 de2
一字不差: yi1 zi4 bu4 cha1
一席之地: yi1 xi2 zhi1 di4
一败涂地: yi1 bai4 tu2 di4
一蹴而得: yi1 cu4 er2 de2
一部分: yi1 bu4 fen5
万古长新: wan4 gu3 chang2 xin1
三地门: san1 di4 men2
三相点: san1 xiang4 dian3
上天入地: shang4 tian1 ru4 di4
上行: shang4 xing2
上调: shang4 tiao2
下地: xia4 di4
不为所动: bu4 wei2 suo3 dong4
不为过: bu4 wei2 guo4
不切实际: bu4 qie4 shi2 ji4
不可估量: bu4 ke3 gu1 liang4
不可多得: bu4 ke3 duo1 de2
不可数: bu4 ke3 shu3
不失为: bu4 shi1 wei2
不安分: bu4 an1 fen5
不应期: bu4 ying4 qi1
不得: bu4 de2
不毛之地: bu4 mao2 zhi1 di4
不由得: bu4 you2 de5
不着: bu4 zhao2
不着痕迹: bu4 zhuo2 hen2 ji4
不见得: bu2 jian4 de5
不败之地: bu4 bai4 zhi1 di4
不足为怪: bu4 zu2 wei2 guai4
不足为虑: bu4 zu2 wei2 lv4
不足齿数: bu4 zu2 chi3 shu4
世界各地: shi4 jie4 ge4 di4
世相: shi4 xiang4
世行: shi4 hang2
丝毫不差: si1 hao2 bu4 cha1
两岸三地: liang3 an4 san1 di4
中卷: zhong1 juan3
为例: wei2 li4
为准: wei2 zhun3
为重: wei2 zhong4
主题曲: zhu3 ti2 qu3
乌干达: wu1 gan1 da2
乍得: zha4 de2
乐句: yue4 ju4
乐经: yue4 jing1
习得: xi2 de2
习得性: xi2 de2 xing4
乡长: xiang1 zhang3
了不得: liao3 bu4 de5
了得: liao3 de5
争得: zheng1 de2
亏得: kui1 de5
五体投地: wu3 ti3 tou2 di4
亚得里亚海: ya4 de2 li3 ya4 hai3
产地: chan3 di4
人生朝露: ren2 sheng1 zhao1 lu4
人相: ren2 xiang4
人相学: ren2 xiang4 xue2
仙乐: xian1 yue4
以不变应万变: yi3 bu4 bian4 ying4 wan4 bian4
以史为鉴: yi3 shi3 wei2 jian4
以和为贵: yi3 he2 wei2 gui4
件数: jian4 shu3
份量: fen4 liang5
伏地: fu2 di4
优游自得: you1 you2 zi4 de2
传热学: zhuan4 re4 xue2
传赞: zhuan4 zan4
估量: gu1 liang5
低地: di1 di4
住地: zhu4 di4
体长: ti3 chang2
何以见得: he2 yi3 jian4 de2
何应钦: he2 ying4 qin1
余地: yu2 di4
余干: yu2 gan1
余干县: yu2 gan1 xian4
佳得乐: jia1 de2 le4
使不得: shi3 bu4 de5
使得: shi3 de5
侍应: shi4 ying4
俐落: li4 luo5
信得过: xin4 de5 guo4
倏地: shu1 de5
倒卧: dao3 wo4
倒地: dao3 di4
倒帐: dao3 zhang4
倒序: dao4 xu4
倒时差: dao3 shi2 cha1
倒春寒: dao4 chun1 han2
倒栽葱: dao4 zai1 cong1
倒楣: dao3 mei2
倒败: dao3 bai4
倒阳: dao3 yang2
借方差额: jie4 fang1 cha1 e2
值得: zhi2 de5
值得一提: zhi2 de5 yi4 ti2
假别: jia4 bie2
假发: jia3 fa4
做为: zuo4 wei2
停当: ting2 dang5
偷鸡不着蚀把米: tou1 ji1 bu4 zhao2 shi2 ba3 mi3
僻地: pi4 di4
僻处: pi4 chu3
元长: yuan2 chang2
免不得: mian3 bu4 de5
免得: mian3 de5
全长: quan2 chang2
公地: gong1 di4
公羊传: gong1 yang2 zhuan4
关云长: guan1 yun2 chang2
养地: yang3 di4
内切: nei4 qie1
内切球: nei4 qie1 qiu2
内地: nei4 di4
军事力量: jun1 shi4 li4 liang5
军事基地: jun1 shi4 ji1 di4
农地: nong2 di4
冰天雪地: bing1 tian1 xue3 di4
冲调: chong1 tiao2
准噶尔盆地: zhun3 ga2 er3 pen2 di4
出人头地: chu1 ren2 tou2 di4
出处: chu1 chu4
出大差: chu1 da4 chai1
出生地: chu1 sheng1 di4
出落: chu1 luo4
击倒: ji1 dao3
分地: fen1 di4
分拆: fen4 chai1
分相: fen1 xiang4
切刀: qie1 dao1
切切: qie4 qie4
切向: qie1 xiang4
切向力: qie1 xiang4 li4
切向速度: qie1 xiang4 su4 du4
切块: qie1 kuai4
切尔诺贝利: qie1 er3 nuo4 bei4 li4
切尼: qie1 ni2
切成: qie1 cheng2
切换: qie1 huan4
切杆: qie1 gan1
切牙: qie1 ya2
切痛: qie1 tong4
切碎: qie1 sui4
切线: qie1 xian4
切肉刀: qie1 rou4 dao1
切腹: qie1 fu4
列为: lie4 wei2
刘少奇: liu2 shao4 qi2
利得: li4 de2
利得税: li4 de2 shui4
利落: li4 luo5
利雅得: li4 ya3 de2
别有天地: bie2 you3 tian1 di4
剪刀差: jian3 dao1 cha1
剪切: jian3 qie1
剪切力: jian3 qie1 li4
剪头发: jian3 tou2 fa5
剪应力: jian3 ying4 li4
力量: li4 liang5
加长: jia1 chang2
动弹: dong4 tan5
动弹不得: dong4 tan5 bu4 de2
势在必得: shi4 zai4 bi4 de2
包长: bao1 chang2
北领地: bei3 ling3 di4
十干: shi2 gan1
千虑一得: qian1 lv4 yi1 de2
半殖民地: ban4 zhi2 min2 di4
华为: hua2 wei2
协方差: xie2 fang1 cha1
单曲: dan1 qu3
单相: dan1 xiang4
南乐: nan2 le4
南乐县: nan2 le4 xian4
南长: nan2 chang2
南长区: nan2 chang2 qu1
博得: bo2 de2
占为己有: zhan4 wei2 ji3 you3
占地: zhan4 di4
即为: ji2 wei2
卷层云: juan3 ceng2 yun2
卷帘: juan3 lian2
卷帘门: juan3 lian2 men2
卷积云: juan3 ji1 yun2
原产地: yuan2 chan3 di4
原地: yuan2 di4
县地: xian4 di4
反差: fan3 cha1
发丝: fa4 si1
发卷: fa4 juan3
发夹: fa4 jia1
发小: fa4 xiao3
发尾: fa4 wei3
发带: fa4 dai4
发旋: fa4 xuan2
发梢: fa4 shao1
发源地: fa1 yuan2 di4
发祥地: fa1 xiang2 di4
发簪: fa4 zan1
发脚: fa4 jiao3
发钗: fa4 chai1
取得: qu3 de2
受得了: shou4 de5 le5
变为: bian4 wei2
变得: bian4 de5
另存为: ling4 cun2 wei2
叩应: kou4 ying4
只得: zhi3 de2
只言片语: zhi3 yan2 pian4 yu3
可数: ke3 shu3
可数名词: ke3 shu3 ming2 ci2
可耕地: ke3 geng1 di4
可调: ke3 tiao2
台地: tai2 di4
史传: shi3 zhuan4
史传小说: shi3 zhuan4 xiao3 shuo1
各地: ge4 di4
合为: he2 wei2
名为: ming2 wei2
名曲: ming2 qu3
名相: ming2 xiang4
名誉扫地: ming2 yu4 sao3 di4
吓倒: xia4 dao3
听得见: ting1 de2 jian4
吸地: xi1 di4
吹干: chui1 gan1
周处: zhou1 chu3
呼天抢地: hu1 tian1 qiang1 di4
命令行: ming4 ling4 hang2
咎有应得: jiu4 you3 ying1 de2
哀乐: ai1 yue4
品相: pin3 xiang4
哭笑不得: ku1 xiao4 bu4 de2
唱曲: chang4 qu3
唾手可得: tuo4 shou3 ke3 de2
商量: shang1 liang5
嘉应大学: jia1 ying1 da4 xue2
四川盆地: si4 chuan1 pen2 di4
四部曲: si4 bu4 qu3
回旋余地: hui2 xuan2 yu2 di4
园地: yuan2 di4
困难: kun4 nan5
圈地: quan1 di4
土地: tu3 di4
圣地: sheng4 di4
圣彼得: sheng4 bi3 de2
地书: di4 shu1
地函: di4 han2
地史: di4 shi3
地堑: di4 qian4
地接: di4 jie1
地景: di4 jing3
地检署: di4 jian3 shu3
地皇: di4 huang2
地积单: di4 ji1 dan1
地藏: di4 zang4
地调: di4 diao4
地速: di4 su4
场地: chang3 di4
均差: jun1 cha1
坏处: huai4 chu5
坟地: fen2 di4
垣曲: yuan2 qu3
垣曲县: yuan2 qu3 xian4
埋天怨地: man2 tian1 yuan4 di4
基地: ji1 di4
塔什干: ta3 shi2 gan1
塔什库尔干塔吉克自治县: ta3 shen2 ku4 er3 gan1 ta3 ji2 ke4 zi4 zhi4 xian4
塔克拉玛干沙漠: ta3 ke4 la1 ma3 gan1 sha1 mo4
塔里木盆地: ta3 li3 mu4 pen2 di4
填地: tian2 di4
境地: jing4 di4
墓地: mu4 di4
处变不惊: chu3 bian4 bu4 jing1
处在: chu3 zai4
处堂燕雀: chu4 tang2 yan4 que4
处男: chu3 nan2
处警: chu3 jing3
外地: wai4 di4
外差: wai4 cha1
多劳多得: duo1 lao2 duo1 de2
多得是: duo1 de5 shi4
多重: duo1 chong2
多重国籍: duo1 chong2 guo2 ji2
多重性: duo1 chong2 xing4
够不着: gou4 bu4 zhao2
够得着: gou4 de5 zhao2
大为: da4 wei2
大只: da4 zhi1
大地: da4 di4
大排长龙: da4 pai2 chang2 long2
大溪地: da4 xi1 di4
大部分: da4 bu4 fen5
天地: tian1 di4
天差地别: tian1 cha1 di4 bie2
天晓得: tian1 xiao3 de5
天长: tian1 chang2
天长市: tian1 chang2 shi4
失地: shi1 di4
失而复得: shi1 er2 fu4 de2
头发: tou2 fa5
夷为平地: yi2 wei2 ping2 di4
夺得: duo2 de2
女体盛: nv3 ti3 cheng2
奴儿干: nu2 er2 gan1
妥当: tuo3 dang5
威信扫地: wei1 xin4 sao3 di4
威慑力量: wei1 she4 li4 liang5
子长: zi5 chang2
子长县: zi5 chang2 xian4
季相: ji4 xiang4
守空房: shou3 kong1 fang2
安地斯: an1 di4 si1
安闲自得: an1 xian2 zi4 de2
安难: an1 nan4
宋干节: song4 gan1 jie2
宗地: zong1 di4
定分: ding4 fen4
实地: shi2 di4
室内乐: shi4 nei4 yue4
害处: hai4 chu5
害得: hai4 de5
容不得: rong2 bu4 de2
宾得: bin1 de2
宿分: su4 fen4
宿营地: su4 ying2 di4
密缝: mi4 feng2
富得流油: fu4 de5 liu2 you2
寿数: shou4 shu5
封地: feng1 di4
射干: ye4 gan1
小步舞曲: xiao3 bu4 wu3 qu3
少不了: shao3 bu4 liao3
少不得: shao3 bu4 de2
少东: shao4 dong1
少艾: shao4 ai4
少阳经: shao4 yang2 jing1
尤为: you2 wei2
局地: ju2 di4
居住地: ju1 zhu4 di4
屈曲: qu1 qu1
属地: shu3 di4
属相: shu3 xiang4
山不转路转: shan1 bu4 zhuan4 lu4 zhuan4
山地: shan1 di4
山难: shan1 nan4
岁差: sui4 cha1
岁数: sui4 shu5
岳得尔歌: yue4 de2 er3 ge1
崩倒: beng1 dao3
川藏: chuan1 zang4
工地: gong1 di4
差商: cha1 shang1
差失: cha1 shi1
差派: chai1 pai4
差误: cha1 wu4
差迟: cha1 chi2
差速器: cha1 su4 qi4
巴不得: ba1 bu4 de5
布干维尔: bu4 gan1 wei2 er3
布干维尔岛: bu4 gan1 wei2 er3 dao3
干休: gan1 xiu1
干净利落: gan1 jing4 li4 luo5
干叶: gan1 ye4
干女儿: gan1 nv3 er2
干妈: gan1 ma1
干宝: gan1 bao3
干挠: gan1 nao2
干潮: gan1 chao2
干癣: gan1 xuan3
干眼症: gan1 yan3 zheng4
干脆利落: gan1 cui4 li4 luo5
干衣: gan1 yi1
干证: gan1 zheng4
干透: gan1 tou4
干邑: gan1 yi4
平地: ping2 di4
平均差: ping2 jun1 cha1
广为: guang3 wei2
庄稼地: zhuang1 jia4 di4
应付账款: ying1 fu4 zhang4 kuan3
应力: ying4 li4
应力场: ying4 li4 chang3
应县: ying4 xian4
应名儿: ying1 ming2 er2
应城: ying4 cheng2
应城市: ying4 cheng2 shi4
应声: ying4 sheng1
应天顺时: ying4 tian1 shun4 shi2
应得: ying1 de2
应报: ying4 bao4
应援: ying4 yuan2
应激: ying4 ji1
应激反应: ying4 ji1 fan3 ying4
应点: ying4 dian3
应诉: ying4 su4
度数: du4 shu5
开地: kai1 di4
开天辟地: kai1 tian1 pi4 di4
异地: yi4 di4
弓长岭: gong1 chang2 ling3
弓长岭区: gong1 chang2 ling3 qu1
引得: yin3 de2
引着: yin3 zhao2
弧长: hu2 chang2
弹出: tan2 chu1
弹压: tan2 ya1
弹唱: tan2 chang4
弹回: tan2 hui2
弹奏: tan2 zou4
弹拨: tan2 bo1
弹拨乐: tan2 bo1 yue4
弹拨乐器: tan2 bo1 yue4 qi4
弹指: tan2 zhi3
弹指一挥间: tan2 zhi3 yi1 hui1 jian1
弹斥: tan2 chi4
弹涂鱼: tan2 tu2 yu2
弹牙: tan2 ya2
弹球: tan2 qiu2
弹窗: tan2 chuang1
弹舌: tan2 she2
弹花: tan2 hua1
弹跳: tan2 tiao4
弹跳板: tan2 tiao4 ban3
当回事: dang4 hui2 shi4
当地: dang1 di4
当掉: dang4 diao4
当机: dang4 ji1
当耳旁风: dang4 er3 pang2 feng1
当耳边风: dang4 er3 bian1 feng1
录相: lu4 xiang4
彼得: bi3 de2
征传: zheng1 zhuan4
征地: zheng1 di4
征得: zheng1 de2
得文: de2 wen2
得证: de2 zheng4
循分: xun2 fen4
微调: wei1 tiao2
德干: de2 gan1
心地: xin1 di4
心安理得: xin1 an1 li3 de2
心得: xin1 de2
必应: bi4 ying4
必得: bi4 dei3
忽地: hu1 de5
怎么着: zen3 me5 zhao1
思量: si1 liang5
怡然自得: yi2 ran2 zi4 de2
急人之难: ji2 ren2 zhi1 nan4
性地: xing4 di4
性行为: xing4 xing2 wei2
怨不得: yuan4 bu4 de5
怪不得: guai4 bu4 de5
总得: zong3 dei3
恨不得: hen4 bu4 de5
悠长: you1 chang2
情分: qing2 fen4
惊天动地: jing1 tian1 dong4 di4
想得开: xiang3 de5 kai1
感天动地: gan3 tian1 dong4 di4
愧悔无地: kui4 hui3 wu2 di4
慌得: huang1 de5
慢长: man4 chang2
懂得: dong3 de5
懒得: lan3 de2
戈兰高地: ge1 lan2 gao1 di4
成行: cheng2 xing2
战地: zhan4 di4
所为: suo3 wei2
所在地: suo3 zai4 di4
所得: suo3 de2
手卷: shou3 juan3
手缝: shou3 feng2
扑倒: pu1 dao3
打发: da3 fa5
打得火热: da3 de5 huo3 re4
打量: da3 liang5
扣应: kou4 ying4
扫地: sao3 di4
扳不倒儿: ban1 bu4 dao3 er2
批卷: pi1 juan4
找不着: zhao3 bu4 zhao2
找不着北: zhao3 bu4 zhao2 bei3
抓地: zhua1 di4
抓地力: zhua1 di4 li4
折缝: zhe2 feng2
拔地: ba2 di4
拖地: tuo1 di4
拜天地: bai4 tian1 di4
拨空: bo1 kong4
拱手相让: gong3 shou3 xiang1 rang4
拾得: shi2 de2
挣得: zheng1 de2
掀天揭地: xian1 tian1 jie1 di4
掂量: dian1 liang5
掌相: zhang3 xiang4
接发: jie1 fa4
接地: jie1 di4
接应: jie1 ying4
接种: jie1 zhong4
推倒: tui1 dao3
搭当: da1 dang4
摸不着边: mo1 bu4 zhao2 bian1
摸得着: mo1 de5 zhao2
撂倒: liao4 dao3
撒切尔: sa1 qie1 er3
撞倒: zhuang4 dao3
撼天动地: han4 tian1 dong4 di4
擦干: ca1 gan1
支努干: zhi1 nu3 gan1
支行: zhi1 hang2
收假: shou1 jia4
收地: shou1 di4
收复失地: shou1 fu4 shi1 di4
收旗卷伞: shou1 qi2 juan3 san3
攻城略地: gong1 cheng2 lve4 di4
政教处: zheng4 jiao4 chu3
故地: gu4 di4
故地重游: gu4 di4 chong2 you2
敌地: di2 di4
救难: jiu4 nan4
敖贝得: ao2 bei4 de2
教坏: jiao1 huai4
教课: jiao1 ke4
散发: san4 fa1
数不上: shu3 bu4 shang4
数不尽: shu3 bu4 jin4
数以万计: shu4 yi3 wan4 ji4
数伏: shu3 fu2
数出: shu3 chu1
数念: shu3 nian4
数清: shu3 qing1
数点: shu3 dian3
数落: shu3 luo5
数黑论白: shu3 hei1 lun4 bai2
整地: zheng3 di4
新天地: xin1 tian1 di4
方差: fang1 cha1
旅游胜地: lv3 you2 sheng4 di4
旋转轴: xuan2 zhuan3 zhou2
无处: wu2 chu4
无处不在: wu2 chu4 bu4 zai4
既得: ji4 de2
日较差: ri4 jiao4 cha1
旧地: jiu4 di4
时差: shi2 cha1
旷地: kuang4 di4
昏倒: hun1 dao3
昏天黑地: hun1 tian1 hei1 di4
易传: yi4 zhuan4
是非之地: shi4 fei1 zhi1 di4
昼短夜长: zhou4 duan3 ye4 chang2
显得: xian3 de5
晒干: shai4 gan1
晓得: xiao3 de5
暗地: an4 di4
曲周: qu3 zhou1
曲周县: qu3 zhou1 xian4
曲度: qu1 du4
曲松: qu3 song1
曲松县: qu3 song1 xian4
曲沃: qu3 wo4
曲沃县: qu3 wo4 xian4
曲肱而枕: qu1 gong1 er2 zhen3
曲阳: qu3 yang2
曲阳县: qu3 yang2 xian4
曲靖: qu3 jing4
曲靖市: qu3 jing4 shi4
曲麻莱: qu3 ma2 lai2
曲麻莱县: qu3 ma2 lai2 xian4
曼切斯特: man4 qie1 si1 te4
最为: zui4 wei2
有朝: you3 zhao1
朝曦: zhao1 xi1
朝朝: zhao1 zhao1
朝歌: zhao1 ge1
朝花夕拾: zhao1 hua1 xi1 shi2
朝阳县: chao2 yang2 xian4
朝阳市: chao2 yang2 shi4
朝阳门: chao2 yang2 men2
朝雨: zhao1 yu3
本地: ben3 di4
本本分分: ben3 ben3 fen4 fen4
李娃传: li3 wa2 zhuan4
李重茂: li3 chong2 mao4
来不得: lai2 bu4 de2
来得: lai2 de5
来朝: lai2 zhao1
极地: ji2 di4
极差: ji2 cha1
林地: lin2 di4
某地: mou3 di4
染发: ran3 fa4
染发剂: ran3 fa4 ji4
柳毅传: liu3 yi4 zhuan4
柴达木盆地: chai2 da2 mu4 pen2 di4
标准差: biao1 zhun3 cha1
标地: biao1 di4
标得: biao1 de2
栖地: qi1 di4
栖息地: qi1 xi1 di4
校地: xiao4 di4
根据地: gen1 ju4 di4
案称: an4 cheng4
横切: heng2 qie1
欢天喜地: huan1 tian1 xi3 di4
欧几里得: ou1 ji3 li3 de2
正当性: zheng4 dang4 xing4
正当理由: zheng4 dang4 li3 you2
正着: zheng4 zhao2
此地: ci3 di4
此时此地: ci3 shi2 ci3 di4
死心塌地: si3 xin1 ta1 di4
死心踏地: si3 xin1 ta4 di4
死无葬身之地: si3 wu2 zang4 shen1 zhi1 di4
死马当活马医: si3 ma3 dang4 huo2 ma3 yi1
殖民地: zhi2 min2 di4
比为: bi3 wei2
比量: bi3 liang5
毫发: hao2 fa4
气切: qi4 qie1
气数: qi4 shu5
水相: shui3 xiang4
求之不得: qiu2 zhi1 bu4 de2
求得: qiu2 de2
汇差: hui4 cha1
汉藏语系: han4 zang4 yu3 xi4
江干: jiang1 gan1
江干区: jiang1 gan1 qu1
沉得住气: chen2 de5 zhu4 qi4
沙地: sha1 di4
没得说: mei2 de5 shuo1
沥干: li4 gan1
沦为: lun2 wei2
河曲县: he2 qu3 xian4
沼泽地: zhao3 ze2 di4
泛得林: fan4 de2 lin2
洋洋自得: yang2 yang2 zi4 de2
洗地: xi3 di4
洼地: wa1 di4
流干: liu2 gan1
测地线: ce4 di4 xian4
海地: hai3 di4
海相: hai3 xiang4
海陆空: hai3 lu4 kong4
渡假: du4 jia4
温切斯特: wen1 qie1 si1 te4
温差: wen1 cha1
湿地: shi1 di4
滇藏: dian1 zang4
滇藏川: dian1 zang4 chuan1
滑倒: hua2 dao3
满口答应: man3 kou3 da1 ying5
满处: man3 chu4
漫天遍地: man4 tian1 bian4 di4
漫应: man4 ying4
烫头发: tang4 tou2 fa5
热干面: re4 gan1 mian4
照得: zhao4 de2
熟地: shu2 di4
燕雀处堂: yan4 que4 chu4 tang2
燕雀相贺: yan4 que4 xiang4 he4
爱乐: ai4 yue4
爱乐乐团: ai4 yue4 yue4 tuan2
爹地: die1 di4
片长: pian4 chang2
牙行: ya2 hang2
牧地: mu4 di4
特地: te4 di4
特调: te4 tiao2
犁地: li2 di4
犍为: qian2 wei4
犍为县: qian2 wei4 xian4
犯得上: fan4 de5 shang4
犯罪行为: fan4 zui4 xing2 wei2
猛地: meng3 de5
献处: xian4 chu3
玛曲: ma3 qu3
玛曲县: ma3 qu3 xian4
玩转: wan2 zhuan4
球差: qiu2 cha1
甘地: gan1 di4
生分: sheng1 fen5
生发: sheng1 fa1
用不着: yong4 bu4 zhao2
用处: yong4 chu5
用得上: yong4 de5 shang4
用得着: yong4 de5 zhao2
用武之地: yong4 wu3 zhi1 di4
田地: tian2 di4
田长霖: tian2 chang2 lin2
由不得: you2 bu4 de5
画卷: hua4 juan3
留余地: liu2 yu2 di4
留有余地: liu2 you3 yu2 di4
略为: lve4 wei2
病倒: bing4 dao3
白兰地: bai2 lan2 di4
白蛇传: bai2 she2 zhuan4
百般刁难: bai3 ban1 diao1 nan2
皮诺切特: pi2 nuo4 qie1 te4
盆地: pen2 di4
益处: yi4 chu5
盐碱地: yan2 jian3 di4
盘倒: pan2 dao3
目的地: mu4 di4 di4
直发: zhi2 fa4
直发板: zhi2 fa4 ban3
相位差: xiang4 wei4 cha1
相夫教子: xiang4 fu1 jiao4 zi5
相态: xiang4 tai4
相架: xiang4 jia4
相框: xiang4 kuang1
相空间: xiang4 kong1 jian1
相簿: xiang4 bu4
省得: sheng3 de5
看得出: kan4 de5 chu1
眯缝: mi1 feng5
眼干症: yan3 gan1 zheng4
眼见为实: yan3 jian4 wei2 shi2
眼见得: yan3 jian4 de5
着劲儿: zhuo2 jin4 er5
着地: zhao2 di4
着实: zhuo2 shi2
着床: zhuo2 chuang2
着恼: zhuo2 nao3
着然: zhuo2 ran2
着紧: zhao2 jin3
着边: zhao2 bian1
瞓觉: fen4 jiao4
破处: po4 chu3
碌曲: lu4 qu3
碌曲县: lu4 qu3 xian4
碰倒: peng4 dao3
磁重联: ci2 chong2 lian2
磨得开: mo2 de5 kai1
礼废乐崩: li3 fei4 yue4 beng1
祝发: zhu4 fa4
禁地: jin4 di4
福分: fu2 fen5
福地: fu2 di4
福寿绵长: fu2 shou4 mian2 chang2
私处: si1 chu4
秃发: tu1 fa1
种地: zhong4 di4
种差: zhong3 cha1
租借地: zu1 jie4 di4
租地: zu1 di4
称之为: cheng1 zhi1 wei2
称多: chen4 duo1
称多县: chen4 duo1 xian4
称意: chen4 yi4
称钱: chen4 qian2
稳当: wen3 dang5
穷酸相: qiong2 suan1 xiang4
空位: kong1 wei4
空军基地: kong1 jun1 ji1 di4
空匮: kong4 kui4
空地: kong4 di4
空地导弹: kong1 di4 dao3 dan4
空对地: kong1 dui4 di4
空少: kong1 shao4
空当: kong4 dang1
空房间: kong1 fang2 jian1
空日: kong4 ri4
空档: kong4 dang4
空穴: kong4 xue2
穿着: chuan1 zhuo2
竹筒倒豆子: zhu2 tong3 dao4 dou4 zi5
等差级数: deng3 cha1 ji2 shu4
答应: da1 ying5
策源地: ce4 yuan2 di4
算不得: suan4 bu4 de2
管不着: guan3 bu4 zhao2
纠弹: jiu1 tan2
红曲: hong2 qu1
级差: ji2 cha1
细数: xi4 shu3
织田信长: zhi1 tian2 xin4 chang2
经得起: jing1 de5 qi3
绕地: rao4 di4
绝地: jue2 di4
绝处逢生: jue2 chu3 feng2 sheng1
绝大部分: jue2 da4 bu4 fen5
续假: xu4 jia4
绵长: mian2 chang2
绿地: lv4 di4
编曲: bian1 qu3
缘分: yuan2 fen4
缝穷: feng2 qiong2
罗切斯特: luo2 qie1 si1 te4
罗盛教: luo2 cheng2 jiao4
罪有应得: zui4 you3 ying1 de2
置之死地: zhi4 zhi1 si3 di4
美发: mei3 fa4
美发师: mei3 fa4 shi1
翻天覆地: fan1 tian1 fu4 di4
翻箱倒箧: fan1 xiang1 dao3 qie4
耕地: geng1 di4
耙地: ba4 di4
耳发: er3 fa5
职分: zhi2 fen4
聚居地: ju4 ju1 di4
肝脑涂地: gan1 nao3 tu2 di4
肥差: fei2 chai1
背地: bei4 di4
背地风: bei4 di4 feng1
背头: bei1 tou2
背逆: bei1 ni4
背锅: bei1 guo1
胜地: sheng4 di4
胡乐: hu2 yue4
脚不沾地: jiao3 bu4 zhan1 di4
脚不点地: jiao3 bu4 dian3 di4
脚踏实地: jiao3 ta4 shi2 di4
脸相: lian3 xiang4
腹地: fu4 di4
自得: zi4 de2
自留地: zi4 liu2 di4
至当: zhi4 dang4
舆地: yu2 di4
舍不得: she3 bu4 de5
舍得: she3 de5
舟曲: zhou1 qu3
舟曲县: zhou1 qu3 xian4
花天酒地: hua1 tian1 jiu3 di4
花朝节: hua1 zhao1 jie2
花着: hua1 zhao1
苦处: ku3 chu5
英语教学: ying1 yu3 jiao1 xue2
英雄无用武之地: ying1 xiong2 wu2 yong4 wu3 zhi1 di4
草地: cao3 di4
荒地: huang1 di4
莫可指数: mo4 ke3 zhi3 shu3
获得: huo4 de2
菜地: cai4 di4
营地: ying2 di4
萧万长: xiao1 wan4 chang2
落下: luo4 xia4
落地: luo4 di4
落差: luo4 cha1
落得: luo4 de5
落汗: lao4 han4
蒙头转向: meng1 tou2 zhuan3 xiang4
蒙得维的亚: meng2 de2 wei2 de5 ya4
蓝田种玉: lan2 tian2 zhong4 yu4
蓦地: mo4 de5
蔚为: wei4 wei2
薄地: bao2 di4
藏传佛教: zang4 chuan2 fo2 jiao4
藏文: zang4 wen2
藏独: zang4 du2
藏经洞: zang4 jing1 dong4
藏羚: zang4 ling2
藏羚羊: zang4 ling2 yang2
藏语: zang4 yu3
藏象: zang4 xiang4
藏雀: zang4 que4
藏雪雀: zang4 xue3 que4
虞应龙: yu2 ying4 long2
行商: hang2 shang1
行当: hang2 dang5
行得通: xing2 de5 tong1
行语: hang2 yu3
裁切: cai2 qie1
裸地: luo3 di4
裸地化: luo3 di4 hua4
要不得: yao4 bu4 de5
见得: jian4 de2
见长: jian4 chang2
视为: shi4 wei2
视差: shi4 cha1
觉得: jue2 de5
触技曲: chu4 ji4 qu3
认得: ren4 de5
记为: ji4 wei2
记传: ji4 zhuan4
记得: ji4 de5
设身处地: she4 shen1 chu3 di4
评为: ping2 wei2
识得: shi2 de5
识时务者为俊杰: shi2 shi2 wu4 zhe3 wei4 jun4 jie2
说不得: shuo1 bu4 de5
说得上: shuo1 de5 shang4
说得过去: shuo1 de5 guo4 qu4
诸相: zhu1 xiang4
调休: tiao2 xiu1
调变: tiao2 bian4
调嘴: tiao2 zui3
调律: tiao2 lv4
调挡: tiao2 dang3
调档: diao4 dang4
调相: tiao2 xiang4
调训: tiao2 xun4
调速: tiao2 su4
调酒: tiao2 jiu3
调酒师: tiao2 jiu3 shi1
调降: tiao2 jiang4
调驯: tiao2 xun4
谈天说地: tan2 tian1 shuo1 di4
谋得: mou2 de2
谢天谢地: xie4 tian1 xie4 di4
谢长廷: xie4 chang2 ting2
谷地: gu3 di4
谷梁传: gu3 liang2 zhuan4
财相: cai2 xiang4
贤相: xian2 xiang4
质地: zhi4 di4
质难: zhi4 nan4
贫相: pin2 xiang4
购得: gou4 de2
赋格曲: fu4 ge2 qu3
赢得: ying2 de2
赤诚相见: chi4 cheng2 xiang4 jian4
赶得及: gan3 de2 ji2
跑马地: pao3 ma3 di4
路得: lu4 de2
路得记: lu4 de2 ji4
身为: shen1 wei2
身处: shen1 chu3
身着: shen1 zhuo2
身量: shen1 liang5
躲难: duo3 nan4
转动轴: zhuan4 dong4 zhou2
转去: zhuan4 qu4
转圜余地: zhuan3 huan2 yu2 di4
转塔: zhuan4 ta3
转字锁: zhuan4 zi4 suo3
转差: zhuan3 cha1
转差率: zhuan3 cha1 lv4
转游: zhuan4 you2
转移阵地: zhuan3 yi2 zhen4 di4
转笔刀: zhuan4 bi3 dao1
转纽: zhuan4 niu3
转置: zhuan4 zhi4
转败为胜: zhuan4 bai4 wei2 sheng4
转转: zhuan4 zhuan5
转铃: zhuan4 ling2
转鼓: zhuan4 gu3
轮转机: lun2 zhuan3 ji1
辈分: bei4 fen4
辉长岩: hui1 chang2 yan2
边地: bian1 di4
边长: bian1 chang2
过得: guo4 de2
过得去: guo4 de2 qu4
运转: yun4 zhuan3
还款: huan2 kuan3
进行曲: jin4 xing2 qu3
连轴转: lian2 zhou2 zhuan4
退耕还林: tui4 geng1 huan2 lin2
逆差: ni4 cha1
逍遥自得: xiao1 yao2 zi4 de2
逐行扫描: zhu2 hang2 sao3 miao2
通天彻地: tong1 tian1 che4 di4
速调管: su4 tiao2 guan3
遍地: bian4 di4
那曲地区: na4 qu3 di4 qu1
部分: bu4 fen5
酌量: zhuo2 liang2
酸曲: suan1 qu3
重五: chong2 wu3
重估: chong2 gu1
重制: chong2 zhi4
重午: chong2 wu3
重回: chong2 hui2
重地: zhong4 di4
重塑: chong2 su4
重定向: chong2 ding4 xiang4
重屋: chong2 wu1
重开: chong2 kai1
重拾: chong2 shi2
重振: chong2 zhen4
重排: chong2 pai2
重插: chong2 cha1
重整: chong2 zheng3
重文: chong2 wen2
重来: chong2 lai2
重构: chong2 gou4
重查: chong2 cha2
重样: chong2 yang4
重楼: chong2 lou2
重正化: chong2 zheng4 hua4
重混: chong2 hun4
重犯: zhong4 fan4
重玩: chong2 wan2
重瓣: chong2 ban4
重算: chong2 suan4
重结晶: chong2 jie2 jing1
重编: chong2 bian1
重置: chong2 zhi4
重联: chong2 lian2
重设: chong2 she4
重访: chong2 fang3
重评: chong2 ping2
重试: chong2 shi4
重读: zhong4 du2
重蹈: chong2 dao3
重连: chong2 lian2
重造: chong2 zao4
重黎: chong2 li2
野地: ye3 di4
量体裁衣: liang2 ti3 cai2 yi1
量体重: liang2 ti3 zhong4
量尺寸: liang2 chi3 cun4
量油尺: liang2 you2 chi3
量测: liang2 ce4
量表: liang2 biao3
量身: liang2 shen1
量身定做: liang2 shen1 ding4 zuo4
钟乐: zhong1 yue4
银发: yin2 fa4
铺天盖地: pu1 tian1 gai4 di4
锄地: chu2 di4
错处: cuo4 chu5
长三: chang2 san1
长三角: chang2 san1 jiao3
长丰: chang2 feng1
长丰县: chang2 feng1 xian4
长仓: chang2 cang1
长凳: chang2 deng4
长印鱼: chang2 yin4 yu2
长垣: chang2 yuan2
长垣县: chang2 yuan2 xian4
长多: chang2 duo1
长子县: chang2 zi3 xian4
长宁: chang2 ning2
长宁区: chang2 ning2 qu1
长宁县: chang2 ning2 xian4
长尾: chang2 wei3
长岛: chang2 dao3
长岛县: chang2 dao3 xian4
长岭: chang2 ling3
长岭县: chang2 ling3 xian4
长平: chang2 ping2
长得: zhang3 de5
长德: chang2 de2
长技: chang2 ji4
长效: chang2 xiao4
长机: zhang3 ji1
长柄: chang2 bing3
长柄勺子: chang2 bing3 shao2 zi5
长棍: chang2 gun4
长椅: chang2 yi3
长武: chang2 wu3
长武县: chang2 wu3 xian4
长治: chang2 zhi4
长治县: chang2 zhi4 xian4
长治市: chang2 zhi4 shi4
长泰: chang2 tai4
长泰县: chang2 tai4 xian4
长洲区: chang2 zhou1 qu1
长海: chang2 hai3
长海县: chang2 hai3 xian4
长清: chang2 qing1
长清区: chang2 qing1 qu1
长滨: chang2 bin1
长滨乡: chang2 bin1 xiang1
长漂: chang2 piao1
长烟: chang2 yan1
长片: chang2 pian4
长班: chang2 ban1
长白: chang2 bai2
长白朝鲜族自治县: chang2 bai2 chao2 xian3 zu2 zi4 zhi4 xian4
长筒袜: chang2 tong3 wa4
长筒靴: chang2 tong3 xue1
长至: chang2 zhi4
长草区: chang2 cao3 qu1
长荣: chang2 rong2
长葛: chang2 ge2
长葛市: chang2 ge2 shi4
长裙: chang2 qun2
长距离: chang2 ju4 li2
长达: chang2 da2
长野: chang2 ye3
长野县: chang2 ye3 xian4
长钉: chang2 ding1
长阳县: chang2 yang2 xian4
长阳土家族自治县: chang2 yang2 tu3 jia1 zu2 zi4 zhi4 xian4
长靴: chang2 xue1
长顺: chang2 shun4
长顺县: chang2 shun4 xian4
长鼻目: chang2 bi2 mu4
门地: men2 di4
问倒: wen4 dao3
问卷: wen4 juan4
闵行区: min3 hang2 qu1
阳曲: yang2 qu3
阳曲县: yang2 qu3 xian4
阵地: zhen4 di4
阶地: jie1 di4
陆地: lu4 di4
随地: sui2 di4
随想曲: sui2 xiang3 qu3
随时随地: sui2 shi2 sui2 di4
随风倒: sui2 feng1 dao3
难不倒: nan2 bu4 dao3
难为: nan2 wei5
难处: nan2 chu5
难弹: nan2 tan2
难得: nan2 de2
难经: nan4 jing1
雅温得: ya3 wen1 de2
雅相: ya3 xiang4
集散地: ji2 san4 di4
震天动地: zhen4 tian1 dong4 di4
霍华得: huo4 hua2 de2
青藏: qing1 zang4
青藏公路: qing1 zang4 gong1 lu4
青藏线: qing1 zang4 xian4
青藏铁路: qing1 zang4 tie3 lu4
静脉曲张: jing4 mai4 qu1 zhang1
非处: fei1 chu3
非得: fei1 dei3
韦应物: wei2 ying4 wu4
音长: yin1 chang2
顶天立地: ding3 tian1 li4 di4
顺当: shun4 dang5
顾不得: gu4 bu4 de5
领地: ling3 di4
颇为: po3 wei2
颜面扫地: yan2 mian4 sao3 di4
飞地: fei1 di4
馆地: guan3 di4
马拉地: ma3 la1 di4
马赛曲: ma3 sai4 qu3
驻地: zhu4 di4
高地: gao1 di4
高教: gao1 jiao1
魔难: mo2 nan4
黄长烨: huang2 chang2 ye4
鼠得克: shu3 de2 ke4
