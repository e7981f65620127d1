// The page's words, in the browser's language, and small helpers for showing things.
"use strict";

// English, Simplified Chinese, Traditional Chinese.
const LABELS = {
  catalogue: ["Catalogue", "新闻目录", "新聞目錄"],
  search: ["Search in either script", "搜索（简繁均可）", "搜尋（繁簡皆可）"],
  title: ["Title", "标题", "標題"],
  topic: ["Topic", "分类", "分類"],
  folder: ["Folder", "文件夹", "資料夾"],
  date: ["Date", "日期", "日期"],
  time: ["Time", "时间", "時間"],
  confidence: ["Confidence", "置信度", "信心度"],
  allTopics: ["All topics", "全部分类", "全部分類"],
  allFolders: ["All folders", "全部文件夹", "全部資料夾"],
  from: ["From", "从", "從"],
  to: ["to", "至", "至"],
  onlyDoubtful: ["Doubtful titles only", "只看存疑标题", "只看存疑標題"],
  inTranscripts: ["Search transcripts too", "同时搜索文稿", "同時搜尋文稿"],
  count: ["{0} of {1} stories", "{0} 条，共 {1} 条", "{0} 則，共 {1} 則"],
  loading: ["loading {0}%", "正在载入 {0}%", "正在載入 {0}%"],
  searching: ["searching transcripts {0}%", "正在搜索文稿 {0}%", "正在搜尋文稿 {0}%"],
  more: ["Show more", "显示更多", "顯示更多"],
  choose: [
    "Choose a story to hear it and read its transcript.",
    "选择一条新闻，即可收听并查看文稿。",
    "選擇一則新聞，即可收聽並查看文稿。",
  ],
  notStory: ["Not a story", "非新闻内容", "非新聞內容"],
  correct: ["Correct", "修改", "修改"],
  corrected: ["corrected", "已修改", "已修改"],
  keep: ["Keep", "确定", "確定"],
  cancel: ["Cancel", "取消", "取消"],
  undo: ["Undo my change", "撤销修改", "復原修改"],
  alternatives: ["Or:", "备选：", "備選："],
  save: ["Save corrections ({0})", "保存修改（{0}）", "儲存修改（{0}）"],
  saved: [
    "Saved. To take them in, run: speech2title correct CATALOGUE {0}",
    "已保存。运行以下命令即可导入：speech2title correct 目录文件夹 {0}",
    "已儲存。執行以下指令即可匯入：speech2title correct 目錄資料夾 {0}",
  ],
  unplayable: [
    "This browser can't play {0} files, or the recording has moved. Open it in a media player:",
    "此浏览器无法播放 {0} 文件，或录音已被移动。请用播放器打开：",
    "此瀏覽器無法播放 {0} 檔案，或錄音已被移動。請用播放器開啟：",
  ],
  stale: [
    "The catalogue has changed since this page opened, or is incomplete. Reload the page.",
    "目录已更新或不完整，请刷新页面。",
    "目錄已更新或不完整，請重新整理頁面。",
  ],
};

const LANGUAGE = (() => {
  const tag = navigator.language.toLowerCase();
  if (!tag.startsWith("zh")) return 0;
  return /hant|tw|hk|mo/.test(tag) && !tag.includes("hans") ? 2 : 1;
})();

function label(name, ...values) {
  return LABELS[name][LANGUAGE].replace(/\{(\d)\}/g, (_, index) => values[index].toLocaleString());
}

const byId = (id) => document.getElementById(id);

// Children are nodes or plain text, so nothing from a recording is ever read as markup.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

function clock(seconds) {
  if (seconds === null) return "";
  const whole = Math.floor(seconds);
  const two = (number) => String(number).padStart(2, "0");
  const [hour, minute] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hour ? `${hour}:${two(minute)}` : minute}:${two(whole % 60)}`;
}

function notify(message) {
  Object.assign(byId("notice"), { textContent: message, hidden: false });
}

// Sets the hue in which the style sheet draws a topic.
function tinted(node, topic) {
  node.style.setProperty("--hue", (215 + INDEX.topics.indexOf(topic) * 137.5) % 360);
  return node;
}

const topicChip = (topic) => topic && tinted(element("span", { className: "chip" }, topic), topic);

document.documentElement.lang = ["en", "zh-Hans", "zh-Hant"][LANGUAGE];
document.title = label("catalogue");
for (const node of document.querySelectorAll("[data-label]")) {
  node.textContent = label(node.dataset.label);
}
for (const node of document.querySelectorAll("[data-hint]")) {
  node.placeholder = node.ariaLabel = label(node.dataset.hint);
}
