// Warnings are stored in English, for scripts to read. This puts them in the interface's language.
"use strict";

// English, Simplified Chinese, Traditional Chinese. {0} and {1} stand for any text.
const WARNINGS = [
  // Rows of a table. The first three end in another of these sentences.
  ["skipped {0} row ({1}): {2}", "跳过了 {0} 行（{1}）：{2}", "略過了 {0} 列（{1}）：{2}"],
  ["skipped {0} rows ({1}): {2}", "跳过了 {0} 行（{1}）：{2}", "略過了 {0} 列（{1}）：{2}"],
  ["left the date empty ({0}): {1}", "日期留空（{0}）：{1}", "日期留空（{0}）：{1}"],
  ["{0} is ambiguous or not a date; write dates as 2025-03-01", "{0} 不是明确的日期；请写成 2025-03-01", "{0} 不是明確的日期；請寫成 2025-03-01"],
  ["has no text", "没有文字", "沒有文字"],
  ["has more cells than the header; check its quotation marks", "单元格比表头多；请检查引号", "儲存格比表頭多；請檢查引號"],
  // Subtitles and imported transcripts
  ["it has two languages; one was left out as a translation", "含两种语言；其中一种被视为译文而略去", "含兩種語言；其中一種被視為譯文而略去"],
  ["its lines are out of order, so they were sorted by time", "各行顺序错乱，已按时间排序", "各行順序錯亂，已按時間排序"],
  ["its times are missing or run backwards, so none are given", "时间缺失或倒退，因此不显示时间", "時間缺失或倒退，因此不顯示時間"],
  ["{0} missing or backward times, which were estimated from the others", "{0}时间缺失或倒退，已根据其他行估算", "{0}時間缺失或倒退，已根據其他行估算"],
  ["{0} times that overlap the line before, now cut short", "{0}时间与上一行重叠，已截短", "{0}時間與上一行重疊，已截短"],
  ["{0} lines, from {1}, have", "{0} 行（自 {1} 起）的", "{0} 行（自 {1} 起）的"],
  ["the line {0} has", "{0} 这一行的", "{0} 這一行的"],
  ["--transcripts holds none for this recording, so it was recognised", "--transcripts 中没有它的文稿，因此做了语音识别", "--transcripts 中沒有它的文稿，因此做了語音辨識"],
  [
    "it ends at {0} and the recording at {1}; check that they belong together",
    "文稿在 {0} 结束，而录音在 {1} 结束；请确认两者对应", "文稿在 {0} 結束，而錄音在 {1} 結束；請確認兩者對應",
  ],
  ["segment {0} has no text; export the transcript again", "第 {0} 段没有文字；请重新导出文稿", "第 {0} 段沒有文字；請重新匯出文稿"],
  // Stories
  ["this story may hold several; check where it should be split", "本条可能包含多条新闻；请检查应在何处拆分", "本則可能包含多則新聞；請檢查應在何處拆分"],
  [
    "this story is far longer than the programme's others; check whether it holds several",
    "本条比节目中的其他新闻长得多；请检查是否包含多条", "本則比節目中的其他新聞長得多；請檢查是否包含多則",
  ],
  // Sound
  ["the file is damaged here, so speech may be missing", "文件在此处损坏，可能缺少部分语音", "檔案在此處損壞，可能缺少部分語音"],
  [
    "the sound ends before the length that the file declares; it may be cut short",
    "声音比文件标明的时长短，文件可能不完整", "聲音比檔案標明的長度短，檔案可能不完整",
  ],
  ["speech here could not be recognised, in whole or in part", "此处的语音全部或部分未能识别", "此處的語音全部或部分未能辨識"],
  [
    "this seems to be in another language ({0}), so the text may be wrong",
    "此处似乎是其他语言（{0}），文稿可能有误", "此處似乎是其他語言（{0}），文稿可能有誤",
  ],
  ["no speech was found, so there are no stories", "没有发现语音，因此没有新闻", "沒有發現語音，因此沒有新聞"],
  [
    "only greetings and announcements were found, so there are no stories",
    "只发现问候语和播报，因此没有新闻", "只發現問候語和播報，因此沒有新聞",
  ],
  // Titles
  ["the text has no words, so it has no title", "文稿没有文字，因此没有标题", "文稿沒有文字，因此沒有標題"],
  [
    "the text seems to be in {0}, but the model knows only {1}, so the title may be nonsense; train a model on stories in that language",
    "文稿似乎是{0}，而模型只懂{1}，标题可能不通；请用该语言的新闻训练模型",
    "文稿似乎是{0}，而模型只懂{1}，標題可能不通；請用該語言的新聞訓練模型",
  ],
  [
    "no title could be shown to be true to the story, so this one is plain; check it",
    "无法确认任何标题忠于原文，因此采用了最平实的一个；请核对", "無法確認任何標題忠於原文，因此採用了最平實的一個；請核對",
  ],
  ["headline needs BERT{0}so trim wrote the titles", "headline 方法需要 BERT，因此标题由 trim 方法生成", "headline 方法需要 BERT，因此標題由 trim 方法產生"],
  ["headline writes only Chinese{0}so trim wrote the titles", "headline 方法只写中文，因此标题由 trim 方法生成", "headline 方法只寫中文，因此標題由 trim 方法產生"],
  ["this model is from release 1.0.0{0}so trim wrote the titles", "此模型来自 1.0.0 版，因此标题由 trim 方法生成", "此模型來自 1.0.0 版，因此標題由 trim 方法產生"],
  // Corrections
  ["no story now fits the correction at {0}: {1}", "{0} 处的修改目前没有对应的新闻：{1}", "{0} 處的修改目前沒有對應的新聞：{1}"],
  ["also covers the corrected story at {0}: {1}", "本条还包含 {0} 处修改过的新闻：{1}", "本則還包含 {0} 處修改過的新聞：{1}"],
  [
    "its title was written for {0}, before the recording was split anew",
    "标题是为 {0} 写的，此后录音被重新切分", "標題是為 {0} 寫的，此後錄音被重新切分",
  ],
  ["conflict: {0}", "冲突：{0}", "衝突：{0}"],
  [
    "the file has been replaced, so the {0} {1} is kept but not applied",
    "文件已被替换，因此{0} {1} 已留存但未应用", "檔案已被替換，因此{0} {1} 已留存但未套用",
  ],
  [
    "the segments are now {0}, so the change to them is kept but not applied",
    "分界已经改变，因此这项修改已留存但未应用", "分界已經改變，因此這項修改已留存但未套用",
  ],
  ["the {0} is now {1}, so {2} is kept but not applied", "{0}现为 {1}，因此 {2} 已留存但未应用", "{0}現為 {1}，因此 {2} 已留存但未套用"],
  // Files that failed
  ["its folder is missing; connect its disk and run again", "找不到它所在的文件夹；请连接磁盘后重新运行", "找不到它所在的資料夾；請連接磁碟後重新執行"],
  ["its stored result is damaged; run again to redo it", "保存的结果已损坏；请重新运行", "儲存的結果已損壞；請重新執行"],
  ["has no sound track; use a copy that has one", "没有音轨；请换用带声音的副本", "沒有音軌；請改用有聲音的副本"],
  ["the file is empty; {0}", "文件是空的；请重新复制或下载", "檔案是空的；請重新複製或下載"],
  ["no such file{0}; check the {1}", "找不到文件；请检查路径", "找不到檔案；請檢查路徑"],
  [
    "not audio or video of a known kind; check that it plays, or convert it to WAV",
    "不是已知格式的音频或视频；请确认它能播放，或转换为 WAV", "不是已知格式的音訊或影片；請確認它能播放，或轉換為 WAV",
  ],
  ["no sound in it can be decoded; copy or download it again", "其中的声音无法解码；请重新复制或下载", "其中的聲音無法解碼；請重新複製或下載"],
  ["check that you can open it", "请确认您能打开它", "請確認您能開啟它"],
  ["can't be read ({0}); check the file and its permissions", "无法读取（{0}）；请检查文件及其权限", "無法讀取（{0}）；請檢查檔案及其權限"],
  [
    "can't be written ({0}); check free space and permissions, close it if it is open, and run again",
    "无法写入（{0}）；请检查剩余空间和权限，如已打开请先关闭", "無法寫入（{0}）；請檢查剩餘空間和權限，如已開啟請先關閉",
  ],
  ["can't name its outputs ({0}); rename it", "无法为其输出文件命名（{0}）；请重命名", "無法為其輸出檔案命名（{0}）；請重新命名"],
  ["the subtitles are damaged; export them again", "字幕已损坏；请重新导出", "字幕已損壞；請重新匯出"],
  ["holds no timed captions; if it is plain text, name it .txt", "没有带时间的字幕；如是纯文本，请改名为 .txt", "沒有帶時間的字幕；如是純文字，請改名為 .txt"],
  ["line {0} has a broken time; repair it", "第 {0} 行的时间有误；请修正", "第 {0} 行的時間有誤；請修正"],
  ["there is no text to title; check that it was saved", "没有可拟标题的文字；请确认已保存", "沒有可擬標題的文字；請確認已儲存"],
  ["is not text in {0}; save it again as UTF-8", "不是可识别编码的文本；请另存为 UTF-8", "不是可辨識編碼的文字；請另存為 UTF-8"],
  [
    "line {0} is not valid {1}, so the file is damaged or mixes encodings; save it again as UTF-8",
    "第 {0} 行不是有效的 {1}，文件已损坏或混用了编码；请另存为 UTF-8", "第 {0} 行不是有效的 {1}，檔案已損壞或混用了編碼；請另存為 UTF-8",
  ],
  ["too short to tell its encoding ({0}); save it as UTF-8", "太短，无法判断编码；请另存为 UTF-8", "太短，無法判斷編碼；請另存為 UTF-8"],
  ["is from a newer release; upgrade speech2title", "来自更新的版本；请升级 speech2title", "來自較新的版本；請升級 speech2title"],
  ["its transcript was just deleted; run again", "文稿刚被删除；请重新运行", "文稿剛被刪除；請重新執行"],
  ["holds more than the limit of {0} MiB unpacked; split it into smaller files", "解压后超过 {0} MiB 的上限；请拆成较小的文件", "解壓縮後超過 {0} MiB 的上限；請拆成較小的檔案"],
  ["characters is over the limit of {0} for one story; split it", "字，超过了每条新闻 {0} 字的上限；请拆分", "字，超過了每則新聞 {0} 字的上限；請拆分"],
  ["line {0} is over the limit of {1} characters for a caption; split it", "第 {0} 行超过了每条字幕 {1} 字的上限；请拆分", "第 {0} 行超過了每條字幕 {1} 字的上限；請拆分"],
  ["line {0} is over the limit of {1} MiB; check that this is the right file", "第 {0} 行超过了 {1} MiB 的上限；请确认文件无误", "第 {0} 行超過了 {1} MiB 的上限；請確認檔案無誤"],
  ["the compressed data is damaged or cut short; copy or pack it again", "压缩数据已损坏或不完整；请重新复制或压缩", "壓縮資料已損壞或不完整；請重新複製或壓縮"],
  ["is not a valid JSON list{0}; repair or export it again", "不是有效的 JSON 列表{0}；请修正或重新导出", "不是有效的 JSON 清單{0}；請修正或重新匯出"],
  [
    "line {0} has a quotation mark that is not closed or not doubled; repair it, or save the table as XLSX",
    "第 {0} 行的引号不成对；请修正，或另存为 XLSX", "第 {0} 行的引號不成對；請修正，或另存為 XLSX",
  ],
  [
    "is damaged, locked with a password or not an XLSX workbook; save it again as .xlsx",
    "已损坏、设有密码或不是 XLSX 工作簿；请另存为 .xlsx", "已損壞、設有密碼或不是 XLSX 活頁簿；請另存為 .xlsx",
  ],
  [
    "no {0} column (found {1}); add a header row, or name the column with --columns {2}=NAME",
    "没有{0}列（现有 {1}）；请加上表头，或用 --columns 指定", "沒有{0}欄（現有 {1}）；請加上表頭，或用 --columns 指定",
  ],
  [
    "both {0} could be the {1}; rename one, or choose with --columns {2}=NAME",
    "{0} 都可能是{1}列；请重命名其一，或用 --columns 指定", "{0} 都可能是{1}欄；請重新命名其一，或用 --columns 指定",
  ],
  ["holds no usable rows; {0}", "没有可用的行（{0}）", "沒有可用的列（{0}）"],
  [
    "brought out a fault in speech2title ({0}); try another --method, and please report it",
    "触发了 speech2title 的故障（{0}）；请换一种 --method，并向我们报告", "觸發了 speech2title 的故障（{0}）；請換一種 --method，並向我們回報",
  ],
];

// Words that fill the gaps above.
const TERMS = {
  Chinese: ["Chinese", "中文", "中文"],
  English: ["English", "英文", "英文"],
  "another language": ["another language", "其他语言", "其他語言"],
  text: ["text", "文稿", "文稿"],
  ...Object.fromEntries(["title", "topic", "date", "summary", "people", "places", "organisations", "subjects"].map((field) => [field, LABELS[field]])),
};

// What stands before the sentence, such as its times or a file's name, stays as it is.
function translated(warning) {
  if (!LANGUAGE) return warning;
  for (const forms of WARNINGS) {
    const pattern = forms[0].replace(/[.*+?^$()|[\]\\]/g, "\\$&").replace(/\{\d\}/g, "(.*?)");
    const match = warning.match(new RegExp(`${pattern}$`, "s"));
    if (!match) continue;
    const values = match.slice(1).map((value) => (Object.hasOwn(TERMS, value) ? TERMS[value][LANGUAGE] : translated(value)));
    return warning.slice(0, match.index) + filled(forms[LANGUAGE], values);
  }
  return warning;
}
