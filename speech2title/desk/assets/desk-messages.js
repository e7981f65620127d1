// The refusals that only the desk shows, for `translated`.
"use strict";

WARNINGS.push(
  ["it has been changed again since; undo change {0} first", "此后它又被修改过；请先撤销较新的修改", "此後它又被修改過；請先復原較新的修改"],
  ["a title can't be empty; type one, or undo the correction", "标题不能为空", "標題不能為空"],
  ["the {0} is over the limit of {1} characters", "{0}超过了 {1} 字的上限", "{0}超過了 {1} 字的上限"],
  ["a story can't be left without words; change its kind instead", "新闻不能没有文字；请改为更改它的类型", "新聞不能沒有文字；請改為變更它的類型"],
  ["a story can't be left without words", "新闻不能没有文字", "新聞不能沒有文字"],
  ["a summary has at most {0} characters; shorten it", "摘要最多 {0} 字；请缩短", "摘要最多 {0} 字；請縮短"],
  ["is not one name; give a name alone", "不是单个名称；请只填一个名称", "不是單一名稱；請只填一個名稱"],
  ["has no stories in this catalogue", "在这个目录中没有新闻", "在這個目錄中沒有新聞"],
  ["is not there now; connect its disk or run again", "目前不在原处；请连接其所在的磁盘，或重新运行", "目前不在原處；請連接其所在的磁碟，或重新執行"],
  ["another catalogue is now served at this address", "这个网址现在提供的是另一个目录", "這個網址現在提供的是另一個目錄"],
  ["is damaged, and will be made again", "已损坏，将重新生成", "已損壞，將重新產生"],
  ["writing the tables was cut short; it will be tried again", "表格没有写完；稍后会重试", "表格沒有寫完；稍後會重試"],
  ["line {0} is damaged ({1}); repair or delete that line", "第 {0} 行已损坏（{1}）；请修正或删除该行", "第 {0} 行已損壞（{1}）；請修正或刪除該行"],
  ["line {0} repeats {1} from line {2}; join the two lines", "第 {0} 行的“{1}”已见于第 {2} 行；请合并这两行", "第 {0} 行的「{1}」已見於第 {2} 行；請合併這兩行"],
  ...[
    ["it is too long", "太长", "太長"],
    ["it is nested too deeply", "嵌套太深", "巢狀層數太多"],
    ["a word is missing", "缺少一个词", "缺少一個詞"],
    ["nothing follows the minus sign", "减号后面没有词", "減號後面沒有詞"],
    ["the quotation mark is never closed", "缺少后引号", "缺少後引號"],
    ["the bracket is never closed", "缺少右括号", "缺少右括號"],
    ["the bracket was never opened", "缺少左括号", "缺少左括號"],
    ["there is no such field (use {2})", "没有这个字段（可用 {2}）", "沒有這個欄位（可用 {2}）"],
    ["there is no such status (use {2})", "没有这个状态（可用 {2}）", "沒有這個狀態（可用 {2}）"],
    ["a date should be like 2025, 2025-03 or 2025-03-01", "日期应写成 2025、2025-03 或 2025-03-01", "日期應寫成 2025、2025-03 或 2025-03-01"],
  ].map(([english, simplified, traditional]) => [
    `the query is wrong at character {0}, {1}: ${english}`,
    `搜索式第 {0} 个字符有误（{1}）：${simplified}`, `搜尋式第 {0} 個字元有誤（{1}）：${traditional}`,
  ]),
);
