// The warnings on stories and recordings, for `translated`.
"use strict";

// English, Simplified Chinese, Traditional Chinese. {0} and {1} stand for any text.
const WARNINGS = [
  // Rows of a table
  ["skipped {0} row ({1}): {2}", "跳过了 {0} 行（{1}）：{2}", "略過了 {0} 列（{1}）：{2}"],
  ["skipped {0} rows ({1}): {2}", "跳过了 {0} 行（{1}）：{2}", "略過了 {0} 列（{1}）：{2}"],
  ["left the date empty ({0}): {1}", "日期留空（{0}）：{1}", "日期留空（{0}）：{1}"],
  ["{0} is ambiguous or not a date; write dates as 2025-03-01", "{0} 不是明确的日期；请写成 2025-03-01", "{0} 不是明確的日期；請寫成 2025-03-01"],
  ["has more cells than the header; check its quotation marks", "单元格比表头多；请检查引号", "儲存格比表頭多；請檢查引號"],
  ["has no {0}", "没有{0}", "沒有{0}"],
  ["has nested data in place of its text", "文稿处是嵌套数据", "文稿處是巢狀資料"],
  ["is over the limit of {0} characters for one story", "超过了每条新闻 {0} 字的上限", "超過了每則新聞 {0} 字的上限"],
  ["is not a valid JSON object", "不是有效的 JSON 对象", "不是有效的 JSON 物件"],
  [" and {0} more", " 及另外 {0} 处", " 及另外 {0} 處"],
  // Numbers in speech
  ["there is no such date or time as {0}; listen to check", "不存在“{0}”这样的日期或时间；请听录音核对", "不存在「{0}」這樣的日期或時間；請聽錄音核對"],
  ["{0} was heard, and written as {1}; listen to check", "识别为“{0}”，已改为“{1}”；请听录音核对", "辨識為「{0}」，已改為「{1}」；請聽錄音核對"],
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
  ["the speech here was hard to make out, so the text may be wrong", "此处的语音难以听清，文稿可能有误", "此處的語音難以聽清，文稿可能有誤"],
  ["the title's {0} may be misheard; listen to check", "标题中的 {0} 可能是误听；请听录音核对", "標題中的 {0} 可能是誤聽；請聽錄音核對"],
  [
    "track {0} of {1} was heard; choose another with --track",
    "共有 {1} 条音轨，识别的是第 {0} 条；可用 --track 另选", "共有 {1} 條音軌，辨識的是第 {0} 條；可用 --track 另選",
  ],
  [
    "the channels differ, and channel {0} was heard; choose another with --channel",
    "各声道内容不同，识别的是第 {0} 声道；可用 --channel 另选", "各聲道內容不同，辨識的是第 {0} 聲道；可用 --channel 另選",
  ],
  ["speech here could not be recognised, in whole or in part", "此处的语音全部或部分未能识别", "此處的語音全部或部分未能辨識"],
  [
    "this seems to be in another language ({0}), so the text may be wrong",
    "此处似乎是其他语言（{0}），文稿可能有误", "此處似乎是其他語言（{0}），文稿可能有誤",
  ],
  ["no speech was found", "没有发现语音", "沒有發現語音"],
  ["only greetings and announcements were found", "只发现问候语和播报", "只發現問候語和播報"],
  ["only {0} was found", "只发现{0}", "只發現{0}"],
  [", so there are no stories", "，因此没有新闻", "，因此沒有新聞"],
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
  [
    "the story doesn't give this as a fact, so the title is hedged; check it",
    "原文并未把此事当作事实陈述，因此标题用了保留的说法；请核对", "原文並未把此事當作事實陳述，因此標題用了保留的說法；請核對",
  ],
  ["headline needs BERT ({0}), ", "headline 方法需要 BERT（{0}），", "headline 方法需要 BERT（{0}），"],
  ["--bert none turns it off", "--bert none 已将它关闭", "--bert none 已將它關閉"],
  ["headline writes only Chinese, {0} of the stories in other languages", "headline 方法只写中文，对于其他语言的新闻，{0}", "headline 方法只寫中文，對於其他語言的新聞，{0}"],
  ["this model is from release 1.0.0 (train it again for headline), ", "此模型来自 1.0.0 版（重新训练后才能使用 headline），", "此模型來自 1.0.0 版（重新訓練後才能使用 headline），"],
  ["so trim wrote the titles", "因此标题由 trim 方法生成", "因此標題由 trim 方法產生"],
  ["names, subjects, topics and summaries are less exact", "名称、主题、分类和摘要的准确度较低", "名稱、主題、分類和摘要的準確度較低"],
  ["without BERT, {0}; fetch downloads it", "没有 BERT 时，{0}；可用 fetch 下载", "沒有 BERT 時，{0}；可用 fetch 下載"],
  // A user's own language model
  ["{0} wrote the title in llm's place: ", "标题由 {0} 方法代替 llm 生成：", "標題由 {0} 方法代替 llm 生成："],
  ["the truth check needs BERT and a story in Chinese", "真实性检查需要 BERT，且新闻须为中文", "真實性檢查需要 BERT，且新聞須為中文"],
  ["the language model gave no title", "语言模型没有给出标题", "語言模型沒有給出標題"],
  ["the language model's title had over {0} characters", "语言模型的标题超过 {0} 个字", "語言模型的標題超過 {0} 個字"],
  ["the language model's answer was not about the story", "语言模型的回答与这条新闻无关", "語言模型的回答與這條新聞無關"],
  ["the language model's title failed the truth check", "语言模型的标题未通过真实性检查", "語言模型的標題未通過真實性檢查"],
  ["the language model's server", "语言模型的服务器", "語言模型的伺服器"],
  ["answered with status {0}", "返回了状态码 {0}", "返回了狀態碼 {0}"],
  ["set {0} to its key", "请把 {0} 设为它的密钥", "請把 {0} 設為它的金鑰"],
  ["check --llm-url and --llm-model", "请检查 --llm-url 和 --llm-model", "請檢查 --llm-url 和 --llm-model"],
  ["it is too busy, so try --jobs 1", "它过于繁忙，请试用 --jobs 1", "它過於繁忙，請試用 --jobs 1"],
  ["can't be reached; start it, or check --llm-url", "无法连接；请启动它，或检查 --llm-url", "無法連線；請啟動它，或檢查 --llm-url"],
  ["broke off the exchange ({0})", "中断了连接（{0}）", "中斷了連線（{0}）"],
  ["sent over 1 MiB, which is no title", "返回了超过 1 MiB 的内容，这不是标题", "返回了超過 1 MiB 的內容，這不是標題"],
  ["gave no answer in {0} s; raise --llm-timeout", "在 {0} 秒内没有回答；请调高 --llm-timeout", "在 {0} 秒內沒有回答；請調高 --llm-timeout"],
  ["sent no chat completion; check --llm-url", "返回的不是对话结果；请检查 --llm-url", "返回的不是對話結果；請檢查 --llm-url"],
  // Corrections
  ["no story now fits the correction {0}", "这项修改目前没有对应的新闻：{0}", "這項修改目前沒有對應的新聞：{0}"],
  ["also covers the corrected story {0}", "本条还包含另一条修改过的新闻：{0}", "本則還包含另一則修改過的新聞：{0}"],
  [
    "its title was written for {0}, before the recording was split anew",
    "标题是为 {0} 写的，此后录音被重新切分", "標題是為 {0} 寫的，此後錄音被重新切分",
  ],
  ["conflict: {0}", "冲突：{0}", "衝突：{0}"],
  ["the file has been replaced, so the {0} {1}", "文件已被替换，因此{0} {1}", "檔案已被替換，因此{0} {1}"],
  ["the segments are now {0}, so the change to them", "分界已经改变，因此这项修改", "分界已經改變，因此這項修改"],
  ["the {0} is now {1}, so ", "{0}现为 {1}，因此 ", "{0}現為 {1}，因此 "],
  [" is kept but not applied", " 已留存但未应用", " 已留存但未套用"],
];
