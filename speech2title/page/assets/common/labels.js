// The interface's words, in the browser's language.
"use strict";

// English, Simplified Chinese, Traditional Chinese.
const LABELS = {
  catalogue: ["Catalogue", "新闻目录", "新聞目錄"],
  search: ["Search in either script", "搜索（简繁均可）", "搜尋（繁簡皆可）"],
  title: ["Title", "标题", "標題"],
  topic: ["Topic", "分类", "分類"],
  record: ["Record", "著录", "著錄"],
  summary: ["Summary", "摘要", "摘要"],
  people: ["People", "人物", "人物"],
  places: ["Places", "地点", "地點"],
  organisations: ["Organisations", "机构", "機構"],
  subjects: ["Subjects", "主题", "主題"],
  folder: ["Folder", "文件夹", "資料夾"],
  date: ["Date", "日期", "日期"],
  time: ["Time", "时间", "時間"],
  confidence: ["Confidence", "置信度", "信心度"],
  allTopics: ["All topics", "全部分类", "全部分類"],
  allSubjects: ["All subjects", "全部主题", "全部主題"],
  allFolders: ["All folders", "全部文件夹", "全部資料夾"],
  from: ["From", "从", "從"],
  to: ["to", "至", "至"],
  onlyDoubtful: ["Doubtful titles only", "只看存疑标题", "只看存疑標題"],
  count: ["{0} of {1} stories", "{0} 条，共 {1} 条", "{0} 則，共 {1} 則"],
  story: ["Story", "新闻", "新聞"],
  headlines: ["Headlines", "新闻提要", "新聞提要"],
  teaser: ["Teaser", "预告", "預告"],
  advert: ["Advert", "广告", "廣告"],
  weather: ["Weather", "天气", "氣象"],
  traffic: ["Traffic", "路况", "路況"],
  formula: ["Greeting or link", "问候与串场", "問候與串場"],
  offline: ["Offline", "离线", "離線"],
  correct: ["Edit", "修改", "修改"],
  corrected: ["corrected", "已修改", "已修改"],
  accepted: ["accepted", "已确认", "已確認"],
  cancel: ["Cancel", "取消", "取消"],
  alternatives: ["Or:", "备选：", "備選："],
};

const LANGUAGE = (() => {
  const tag = navigator.language.toLowerCase();
  if (!tag.startsWith("zh")) return 0;
  return /hant|tw|hk|mo/.test(tag) && !tag.includes("hans") ? 2 : 1;
})();

const filled = (words, values) => words.replace(/\{(\d)\}/g, (_, index) => values[index].toLocaleString());
const label = (name, ...values) => filled(LABELS[name][LANGUAGE], values);

function labelPage() {
  document.documentElement.lang = ["en", "zh-Hans", "zh-Hant"][LANGUAGE];
  for (const node of document.querySelectorAll("[data-label]")) {
    node.textContent = label(node.dataset.label);
  }
  for (const node of document.querySelectorAll("[data-hint]")) {
    node.placeholder = node.ariaLabel = label(node.dataset.hint);
  }
}
