// Warnings are stored in English, for scripts to read. This puts them in the interface's language.
"use strict";

// English, Simplified Chinese, Traditional Chinese. {0} and {1} stand for any text.
const WARNINGS = [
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
