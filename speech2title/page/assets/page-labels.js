// The words that only the static page uses.
"use strict";

Object.assign(LABELS, {
  inTranscripts: ["Search transcripts too", "同时搜索文稿", "同時搜尋文稿"],
  loading: ["loading {0}%", "正在载入 {0}%", "正在載入 {0}%"],
  searching: ["searching transcripts {0}%", "正在搜索文稿 {0}%", "正在搜尋文稿 {0}%"],
  more: ["Show more", "显示更多", "顯示更多"],
  choose: [
    "Choose a story to hear it and read its transcript.",
    "选择一条新闻，即可收听并查看文稿。",
    "選擇一則新聞，即可收聽並查看文稿。",
  ],
  keep: ["Keep", "确定", "確定"],
  undoMine: ["Undo my change", "撤销修改", "復原修改"],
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
  noPicture: [
    "This browser shows no picture for this file. If it has one, speech2title serve can play it.",
    "此浏览器无法显示这个文件的画面。如果文件含有画面，可用 speech2title serve 播放。",
    "此瀏覽器無法顯示這個檔案的畫面。如果檔案含有畫面，可用 speech2title serve 播放。",
  ],
  noSound: [
    "This browser can't play this file's sound. Use speech2title serve, or open it in a media player:",
    "此浏览器无法播放这个文件的声音。请使用 speech2title serve，或用播放器打开：",
    "此瀏覽器無法播放這個檔案的聲音。請使用 speech2title serve，或用播放器開啟：",
  ],
  unplaced: [
    "These corrections now fit no story of their own. They are still saved with the others: {0}",
    "以下修改目前没有对应的新闻，但仍会与其他修改一同保存：{0}",
    "以下修改目前沒有對應的新聞，但仍會與其他修改一同儲存：{0}",
  ],
  changedMeanwhile: [
    "Another tab changed this to “{0}” while you were typing. Cancel to keep that.",
    "在您输入时，另一个标签页已将它改为“{0}”。按“取消”可保留那个修改。",
    "在您輸入時，另一個分頁已將它改為「{0}」。按「取消」可保留那個修改。",
  ],
});

labelPage();
document.title = label("catalogue");
